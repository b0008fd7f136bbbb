"""Turning a scene's data and a robot into one MuJoCo model."""

import math
import random
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

import numpy as np

from common.errors import gettext as _
from devices.adapters.contract import DeviceError
from methods.robots.adapters.simulator.library import mujoco
from methods.robots.adapters.simulator.robots import Robot
from methods.robots.rules.scenes import COLOURS, Light, Scene, Thing

# Before each of the robot's own names.
PREFIX = "robot/"
_TRAY_WALL = 0.006
# The surface of higher priority sets a contact's friction: objects, then the robot's geoms that
# ask for it (such as casters), then the floor.
_FLOOR_PRIORITY, _OBJECT_PRIORITY = 1, 1000


def floats(values: Iterable[Decimal]) -> np.ndarray:
    return np.array([float(value) for value in values])


def rgb(colour: str) -> np.ndarray:
    return np.array(list(bytes.fromhex(COLOURS.get(colour, colour)[1:]))) / 255


def illumination(light: Light) -> np.ndarray:
    """As a camera sees it whose exposure is fixed for 500 lx."""
    return rgb(light.colour) * min(3, (float(light.lux) / 500) ** (1 / 2.2))


def extent(thing: Thing) -> np.ndarray:
    length, width, height = floats(thing.size)
    shapes = {"ball": (length, length, length), "cylinder": (length, length, height)}
    return np.array(shapes.get(thing.shape, (length, width, height)))


def assemble(scene: Scene, robot: Robot, seed: object) -> tuple[Any, dict[str, list[float]]]:
    """An `MjSpec` with the robot first, and the robot's starting state by `MjData` field."""
    mj = mujoco()
    spec, maker = mj.MjSpec(), robot.spec()
    keys = sorted(maker.keys, key=lambda key: key.name != "home")
    fields = ("qpos", "ctrl", "act") if keys else ()
    home = {name: list(getattr(keys[0], name)) for name in fields}
    for key in keys:
        maker.delete(key)
    for geom in maker.geoms:
        geom.priority += _FLOOR_PRIORITY * (geom.priority > 0)
    # On a slope the whole scene leans, which is the same as leaning gravity.
    slope = math.radians(scene.slope)
    maker.option.gravity = -9.81 * np.array([math.sin(slope), 0, math.cos(slope)])
    # A model may not switch off the physics that the trial is judged by.
    off = mj.mjtDisableBit
    for needed in ("CONSTRAINT", "CONTACT", "GRAVITY", "SENSOR", "AUTORESET", "CLAMPCTRL"):
        maker.option.disableflags &= ~int(getattr(off, f"mjDSBL_{needed}"))
    spec.option = maker.option
    hand = robot.hand or maker.worldbody.bodies[0].name or "hand"
    if not robot.hand:
        maker.worldbody.bodies[0].name = hand
    site = maker.site(hand)
    if not (site or maker.body(hand)) or (site.parent.name if site else hand) == "world":
        raise DeviceError(_("The model has no site or body named “%s”.") % hand)
    spec.attach(maker, prefix=PREFIX, frame=spec.worldbody.add_frame())
    if site:
        holder = site.parent
        site.name, site.group = "hand", 5
    else:
        holder = spec.body(PREFIX + hand)
        holder.add_site(name="hand", group=5)
    root = holder
    while root.parent.name != "world":
        root = root.parent
    root.name = root.name or "robot"

    _add_surroundings(spec, scene)
    for camera in scene.cameras:
        (holder if camera.on_robot else spec.worldbody).add_camera(
            name=camera.name, fovy=float(camera.field_of_view)
        )
    for thing in scene.objects:
        _add_sensors(spec, scene, thing, _add_thing(spec, thing, seed), root.name)
    return spec, home


def _add_surroundings(spec: Any, scene: Scene) -> None:
    lit = illumination(scene.light)
    spec.worldbody.add_geom(
        name="floor",
        type=mujoco().mjtGeom.mjGEOM_PLANE,
        size=(100, 100, 100),
        rgba=(*rgb(scene.floor_colour), 1),
        friction=(float(scene.floor_friction), 0.005, 0.0001),
        priority=_FLOOR_PRIORITY,
    )
    lamp = floats(scene.light.at)
    spec.worldbody.add_light(
        type=mujoco().mjtLightType.mjLIGHT_DIRECTIONAL,
        dir=-lamp if lamp.any() else (0, 0, -1),
        ambient=0.45 * lit,
        diffuse=0.55 * lit,
        specular=(0, 0, 0),
        castshadow=False,
    )
    spec.visual.headlight.active = 0
    # Without a graphics card, each of these costs more than the rest of the picture.
    quality = spec.visual.quality
    quality.shadowsize, quality.offsamples = 0, 0
    quality.numslices, quality.numstacks, quality.numquads = 16, 8, 1
    # Clipping is in units of the extent, which must not depend on where objects fell.
    spec.stat.extent, spec.visual.map.znear, spec.visual.map.zfar = 1, 0.02, 200


def _add_thing(spec: Any, thing: Thing, seed: object) -> Any:
    mj, half = mujoco(), extent(thing) / 2
    # A draw of its own, so that a perturbation's added objects do not move the others.
    draw, scatter = random.Random(f"{seed}/{thing.name}"), float(thing.scatter)
    shift = [draw.uniform(-scatter, scatter), draw.uniform(-scatter, scatter), half[2]]
    turn = math.radians(thing.heading) / 2
    body = spec.worldbody.add_body(
        name=f"object/{thing.name}",
        pos=floats(thing.at) + shift,
        quat=(math.cos(turn), 0, 0, math.sin(turn)),
        mocap=bool(thing.travel),
    )
    if thing.mass:
        body.add_freejoint()
    colour = rgb(thing.colour)
    look: dict[str, Any] = {"rgba": (*colour, 1)}
    if thing.texture != "plain":
        look = {"material": _add_texture(spec, thing, colour)}
    shapes = {"ball": mj.mjtGeom.mjGEOM_SPHERE, "cylinder": mj.mjtGeom.mjGEOM_CYLINDER}
    if thing.shape == "tray":
        pieces = _tray(*half)
    else:
        pieces = [((0, 0, 0), half[[0, 2, 1]] if thing.shape == "cylinder" else half)]
    solid = thing.shape != "zone"
    for position, size in pieces:
        body.add_geom(
            type=shapes.get(thing.shape, mj.mjtGeom.mjGEOM_BOX),
            pos=position,
            size=size,
            mass=float(thing.mass or 1) / len(pieces),
            friction=(float(thing.friction), 0.005, 0.001),
            # What is round has rolling friction, or it would never come to rest.
            condim=6 if thing.shape in shapes else 4,
            solref=(0.01, 1),
            priority=_OBJECT_PRIORITY,
            # Every bit, so that no robot passes through by its choice of collision groups.
            contype=-solid,
            conaffinity=-solid,
            **look,
        )
    return body


def _add_texture(spec: Any, thing: Thing, colour: np.ndarray) -> str:
    mj, name, checks = mujoco(), f"object/{thing.name}", thing.texture == "checks"
    spec.add_texture(
        name=name,
        type=mj.mjtTexture.mjTEXTURE_CUBE,
        builtin=mj.mjtBuiltin.mjBUILTIN_CHECKER if checks else mj.mjtBuiltin.mjBUILTIN_FLAT,
        mark=mj.mjtMark.mjMARK_NONE if checks else mj.mjtMark.mjMARK_RANDOM,
        random=0.3,
        rgb1=colour,
        rgb2=1 - colour if checks else colour,
        markrgb=1 - colour,
        width=8,
        height=8,
    )
    spec.add_material(name=name).textures[mj.mjtTextureRole.mjTEXROLE_RGB] = name
    return name


def _add_sensors(spec: Any, scene: Scene, thing: Thing, body: Any, root: str) -> None:
    mj = mujoco()
    if thing.avoid or any(step.what == thing.name for step in scene.goal.steps):
        spec.add_sensor(
            name=f"touch/{thing.name}",
            type=mj.mjtSensor.mjSENS_CONTACT,
            objtype=mj.mjtObj.mjOBJ_XBODY,
            objname=root,
            reftype=mj.mjtObj.mjOBJ_BODY,
            refname=body.name,
            # The number of contacts found, unreduced, in one slot.
            intprm=(1, 0, 1),
        )
    if thing.breaks_at:
        body.add_site(name=body.name, size=(extent(thing).sum(),) * 3, group=5)
        spec.add_sensor(
            name=f"force/{thing.name}",
            type=mj.mjtSensor.mjSENS_TOUCH,
            objtype=mj.mjtObj.mjOBJ_SITE,
            objname=body.name,
        )


def _tray(x: float, y: float, z: float) -> list[tuple[Any, Any]]:
    """The middle and half size of its bottom and of each wall."""
    wall = min(_TRAY_WALL, x, y, z) / 2
    return [
        ((0, 0, wall - z), (x, y, wall)),
        *(((side * (x - wall), 0, 0), (wall, y, z)) for side in (-1, 1)),
        *(((0, side * (y - wall), 0), (x, wall, z)) for side in (-1, 1)),
    ]
