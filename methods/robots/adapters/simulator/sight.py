"""What can be seen of a world: camera images, and the findings of a simulated object detector."""

import math
import random
from typing import Any, Self

import numpy as np

from devices.adapters.contract import DeviceError
from methods.robots.adapters.simulator.assembly import extent, illumination, rgb
from methods.robots.adapters.simulator.library import DRAWING, missing_rendering, mujoco
from methods.robots.adapters.simulator.world import World, pitch

# The detector's error at 500 lx, as a share of the distance. It grows as the light fades.
_NOISE = 0.0005
# An object is found if the camera sees its middle or a point towards one of its upper corners.
_POINTS = np.array([[0, 0, 0], *([x, y, 0.4] for x in (-0.4, 0.4) for y in (-0.4, 0.4))])
# The groups of geoms that are drawn.
_VISIBLE = np.array([1, 1, 1, 0, 0, 0], np.uint8)


class Painter:
    """Draws one world's cameras. Use it in a `with` block, on one thread."""

    def __init__(self, world: World, size: int) -> None:
        if advice := missing_rendering():
            raise DeviceError(advice)
        self._world, self.size = world, size
        world.model.vis.global_.offwidth = world.model.vis.global_.offheight = size
        with DRAWING:
            self._renderer = mujoco().Renderer(
                world.model, size, size, max_geom=world.model.ngeom + world.model.nsite + 500
            )
        self._renderer.scene.flags[mujoco().mjtRndFlag.mjRND_REFLECTION] = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_details: object) -> None:
        with DRAWING:
            self._renderer.close()

    def draw(self, camera: str) -> np.ndarray:
        with DRAWING:
            self._renderer.update_scene(self._world.data, camera)
            return self._renderer.render()


class MainCamera:
    def __init__(self, world: World) -> None:
        self._world, camera = world, world.scene.cameras[0]
        self._mounted = world.data.camera(camera.name)
        self._untilt = pitch(-float(camera.tilt))
        self._field = float(camera.field_of_view)
        self._ray, self._hit = mujoco().mj_ray, np.zeros(1, np.int32)
        self._owners = world.model.geom_bodyid.tolist()
        self._bodies = np.array(list(world.bodies.values()))
        self._random = np.random.default_rng(random.Random(f"{world.seed}").getrandbits(64))
        lux, lit = float(world.scene.light.lux), illumination(world.scene.light)
        self._noise = _NOISE * max(1, 500 / lux) if lux else None
        self._points = [_POINTS * extent(thing) for thing in world.scene.objects]
        self._looks = [
            {
                "shape": thing.shape,
                "size": extent(thing).tolist(),
                "colour": np.minimum(1, rgb(thing.colour) * lit).tolist(),
                "texture": thing.texture,
            }
            for thing in world.scene.objects
        ]

    def calibration(self) -> dict[str, Any]:
        """As the camera was mounted: the policy is not told of a tilt."""
        return {
            "position": self._mounted.xpos.astype(np.float32),
            "rotation": (self._mounted.xmat.reshape(3, 3) @ self._untilt).astype(np.float32),
            "field_of_view": self._field,
        }

    def detections(self) -> list[dict[str, Any]]:
        """The objects in view, nameless and from left to right."""
        if self._noise is None:
            return []
        eye, axes = self._mounted.xpos, self._mounted.xmat.reshape(3, 3)
        rays = self._world.data.xpos[self._bodies] - eye
        seen = rays @ axes
        noisy = seen + self._random.standard_normal(seen.shape) * seen[:, 2:] * self._noise
        believed = (eye + noisy @ (axes @ self._untilt).T).tolist()
        spread = math.tan(math.radians(self._field) / 2)
        found = sorted(
            (x, index)
            for index, (x, y, z) in enumerate(seen.tolist())
            if max(abs(x), abs(y)) < -z * spread and self._is_in_sight(index, eye, rays[index])
        )
        return [{**self._looks[index], "position": believed[index]} for _x, index in found]

    def _is_in_sight(self, index: int, eye: np.ndarray, ray: np.ndarray) -> bool:
        model, data, body = self._world.model, self._world.data, int(self._bodies[index])
        for number in range(len(_POINTS)):
            towards = ray
            if number:
                towards = ray + data.xmat[body].reshape(3, 3) @ self._points[index][number]
            distance = self._ray(model, data, eye, towards, _VISIBLE, True, -1, self._hit)
            # The middle of a tray is empty, so a ray that gets that far has seen it too.
            if distance >= 1 or (distance >= 0 and self._owners[self._hit[0]] == body):
                return True
        return False
