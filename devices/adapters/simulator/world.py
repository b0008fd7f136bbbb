"""A scene built around a robot, and stepped."""

import math
import random
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

import numpy as np

from accounts.errors import gettext as _
from devices.adapters.contract import DeviceError
from devices.adapters.simulator.library import mujoco
from devices.adapters.simulator.robots import Robot
from evaluations.packs.scenes import COLOURS, Camera, Light, Scene, Thing

# Each action holds for this long.
TICK = 0.05
_PREFIX = "robot/"
_TRAY_WALL = 0.006
_DEEPEST_OVERLAP = 0.01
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


class World:
    """One trial's own model and state, so threads share nothing."""

    def __init__(self, scene: Scene, robot: Robot, seed: object) -> None:
        self.scene, self.seed = scene, seed
        self._mj = mj = mujoco()
        try:
            self.spec = self._assemble(robot)
            self.model = model = self.spec.compile()
        except (ValueError, mj.FatalError) as error:
            reason = " ".join(str(error).split())[:300]
            raise DeviceError(_("MuJoCo cannot build this: %s") % reason) from None
        if not 0.0001 <= model.opt.timestep <= TICK:
            raise DeviceError(_("The model's time step must be from 0.0001 to 0.05 seconds."))
        self.data = mj.MjData(model)
        self.bodies = {thing.name: model.body(f"object/{thing.name}").id for thing in scene.objects}
        # The robot was attached first, so its bodies and joints come before the objects'.
        self._first_object = min(self.bodies.values())
        joints = [
            joint
            for joint in range(model.njnt)
            if model.jnt_bodyid[joint] < self._first_object
            and model.jnt_type[joint] >= int(mj.mjtJoint.mjJNT_SLIDE)
        ]
        self.joint_names = [model.joint(joint).name.removeprefix(_PREFIX) for joint in joints]
        self.joint_positions = model.jnt_qposadr[joints]
        self.joint_velocities = model.jnt_dofadr[joints]
        self.action_names = [
            model.actuator(actuator).name.removeprefix(_PREFIX)
            for actuator in np.repeat(range(model.nactuator), model.actuator_ctrlnum)
        ]
        self.substeps = round(TICK / model.opt.timestep)
        self._power = np.zeros((self.substeps, model.nv))
        self._sensed = np.zeros((self.substeps, model.nsensordata))
        self.ticks, self.seconds, self.joules = 0, 0.0, 0.0
        # Looking these up anew would cost as much as a step.
        data = self.data
        self._live = (data.ctrl, data.qfrc_actuator, data.qvel, data.sensordata)
        self._rows = list(zip(self._power, self._sensed, strict=True))
        self._timestep = model.opt.timestep
        self.hand: np.ndarray = data.site("hand").xpos
        self._hand_axes = data.site("hand").xmat
        self._movers = [
            (
                model.body_mocapid[self.bodies[thing.name]],
                model.body_pos[self.bodies[thing.name]],
                floats(thing.travel.to) - floats(thing.at),
                float(thing.travel.seconds),
                random.Random(f"{seed}/{thing.name}/phase").uniform(0, 2),
            )
            for thing in scene.objects
            if thing.travel
        ]
        self._start(robot)

    @property
    def heading(self) -> float:
        return math.atan2(self._hand_axes[3], self._hand_axes[0])

    def tick(self, action: np.ndarray) -> list[float]:
        """Hold an action for a tick. Returns each sensor's peak, so no brief touch is missed."""
        model, data, step = self.model, self.data, self._mj.mj_step
        controls, force, speed, sensors = self._live
        multiply, sensing = np.multiply, len(sensors)
        controls[:] = action
        self._move_obstacles()
        for power, sensed in self._rows:
            step(model, data)
            multiply(force, speed, power)
            if sensing:
                sensed[...] = sensors
        # Braking counts as work too: nothing is won back.
        self.joules += float(np.abs(self._power).sum()) * self._timestep
        self.ticks += 1
        self.seconds = round(self.ticks * self.substeps * self._timestep, 6)
        return self._sensed.max(axis=0).tolist() if sensing else []

    def is_unstable(self) -> bool:
        """MuJoCo puts a state that has blown up back to its beginning, clock and all."""
        return abs(self.data.time - 1 - self.seconds) > 0.001

    def sensor(self, name: str) -> int:
        return int(self.model.sensor(name).adr[0])

    def _assemble(self, robot: Robot) -> Any:
        mj, scene = self._mj, self.scene
        spec, maker = mj.MjSpec(), robot.spec()
        keys = sorted(maker.keys, key=lambda key: key.name != "home")
        home = ("qpos", "ctrl", "act") if keys else ()
        self._home = {name: list(getattr(keys[0], name)) for name in home}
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
        spec.attach(maker, prefix=_PREFIX, frame=spec.worldbody.add_frame())
        if site:
            holder = site.parent
            site.name, site.group = "hand", 5
        else:
            holder = spec.body(_PREFIX + hand)
            holder.add_site(name="hand", group=5)
        root = holder
        while root.parent.name != "world":
            root = root.parent
        root.name = root.name or "robot"

        self._add_surroundings(spec)
        for camera in scene.cameras:
            (holder if camera.on_robot else spec.worldbody).add_camera(
                name=camera.name, fovy=float(camera.field_of_view)
            )
        for thing in scene.objects:
            self._add_sensors(spec, thing, self._add_thing(spec, thing), root.name)
        return spec

    def _add_surroundings(self, spec: Any) -> None:
        scene, lit = self.scene, illumination(self.scene.light)
        spec.worldbody.add_geom(
            name="floor",
            type=self._mj.mjtGeom.mjGEOM_PLANE,
            size=(100, 100, 100),
            rgba=(*rgb(scene.floor_colour), 1),
            friction=(float(scene.floor_friction), 0.005, 0.0001),
            priority=_FLOOR_PRIORITY,
        )
        lamp = floats(scene.light.at)
        spec.worldbody.add_light(
            type=self._mj.mjtLightType.mjLIGHT_DIRECTIONAL,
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

    def _add_thing(self, spec: Any, thing: Thing) -> Any:
        mj, half = self._mj, extent(thing) / 2
        # A draw of its own, so that a perturbation's added objects do not move the others.
        draw, scatter = random.Random(f"{self.seed}/{thing.name}"), float(thing.scatter)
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
            look = {"material": self._add_texture(spec, thing, colour)}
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

    def _add_texture(self, spec: Any, thing: Thing, colour: np.ndarray) -> str:
        mj, name, checks = self._mj, f"object/{thing.name}", thing.texture == "checks"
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

    def _add_sensors(self, spec: Any, thing: Thing, body: Any, root: str) -> None:
        mj = self._mj
        if thing.avoid or any(step.what == thing.name for step in self.scene.goal.steps):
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

    def _start(self, robot: Robot) -> None:
        mj, model, data = self._mj, self.model, self.data
        for name, values in self._home.items():
            state = getattr(data, name)
            state[: len(values)] = values[: len(state)]
        # From one, so that a reset shows even in the first step.
        data.time = 1
        self._move_obstacles()
        mj.mj_forward(model, data)
        floor = model.geom("floor").id
        if robot.kind == "base" and model.jnt_type[0] == int(mj.mjtJoint.mjJNT_FREE):
            # A URDF does not say how high its root stands.
            sunk = data.contact.dist[(data.contact.geom == floor).any(axis=1)]
            data.qpos[2] -= sunk.min(initial=0)
            mj.mj_forward(model, data)
        for bodies, gap in zip(
            model.geom_bodyid[data.contact.geom], data.contact.dist, strict=True
        ):
            if gap < -_DEEPEST_OVERLAP and max(bodies) >= self._first_object:
                name = self.scene.objects[max(bodies) - self._first_object].name
                message = _("“%s” starts inside something else. Move it, or scatter it less.")
                raise DeviceError(message % name)
        for camera in self.scene.cameras:
            self._aim(camera)
        mj.mj_camlight(model, data)

    def _aim(self, camera: Camera) -> None:
        mounted = self.model.camera(camera.name)
        holder = self.data.body(mounted.bodyid[0])
        back = floats(camera.at) - floats(camera.looks_at)
        back /= np.linalg.norm(back)
        # Looking straight down, x is at the top of the picture.
        right = np.array([-back[1], back[0], 0] if back[:2].any() else [0.0, -1, 0])
        right /= np.linalg.norm(right)
        up = np.zeros(3)
        self._mj.mju_cross(up, back, right)
        axes = np.column_stack([right, up, back]) @ pitch(float(camera.tilt))
        to_holder = holder.xmat.reshape(3, 3).T
        mounted.pos = to_holder @ (floats(camera.at) + camera.on_robot * self.hand - holder.xpos)
        self._mj.mju_mat2Quat(mounted.quat, (to_holder @ axes).ravel())

    def _move_obstacles(self) -> None:
        for index, start, way, seconds, phase in self._movers:
            there_and_back = (phase + self.seconds / seconds) % 2
            self.data.mocap_pos[index] = start + way * (1 - abs(1 - there_and_back))


def pitch(degrees: float) -> np.ndarray:
    sine, cosine = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    return np.array([[1, 0, 0], [0, cosine, -sine], [0, sine, cosine]])


def _tray(x: float, y: float, z: float) -> list[tuple[Any, Any]]:
    """The middle and half size of its bottom and of each wall."""
    wall = min(_TRAY_WALL, x, y, z) / 2
    return [
        ((0, 0, wall - z), (x, y, wall)),
        *(((side * (x - wall), 0, 0), (wall, y, z)) for side in (-1, 1)),
        *(((0, side * (y - wall), 0), (x, wall, z)) for side in (-1, 1)),
    ]
