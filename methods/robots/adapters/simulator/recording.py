"""A trial's evidence: its trajectory, and a short video replayed from it."""

import io
import json
import math
from fractions import Fraction

import numpy as np
from PIL import Image

from methods.robots.adapters.simulator.library import mujoco
from methods.robots.adapters.simulator.sight import Painter
from methods.robots.adapters.simulator.world import TICK, World

# A longer trial is shown with fewer frames a second, and still in its own time.
_MOST_FRAMES = 60
_FEWEST_TICKS_A_FRAME = 4


class Recording:
    def __init__(self, world: World) -> None:
        self._world = world
        self._rows: list[np.ndarray] = []
        data = world.data
        self._live = (world.hand, data.ctrl, data.qpos, data.mocap_pos.reshape(-1))
        self.add()

    def add(self) -> None:
        self._rows.append(np.concatenate(((self._world.seconds, self._world.joules), *self._live)))

    def trajectory(self) -> bytes:
        world, model = self._world, self._world.model
        totals, hand, actions, positions, obstacles = self._columns()
        objects = {}
        for name, body in world.bodies.items():
            if model.body_jntnum[body]:
                first = model.jnt_qposadr[model.body_jntadr[body]]
                objects[name] = positions[:, first : first + 7]
            elif (mover := model.body_mocapid[body]) >= 0:
                objects[name] = obstacles[:, 3 * mover : 3 * mover + 3]
            else:
                objects[name] = model.body_pos[body : body + 1]
        content = {
            "joint_names": world.joint_names,
            "action_names": world.action_names,
            "seconds": totals[:, 0],
            "work_joules": totals[:, 1],
            "robot": hand,
            "joints": positions[:, world.joint_positions],
            "actions": actions,
            "objects": objects,
        }
        return json.dumps(
            content, separators=(",", ":"), default=lambda array: array.round(4).tolist()
        ).encode()

    def video(self, painter: Painter) -> bytes:
        """WebM. It leaves the world posed as at the end, and no longer fit to step."""
        import av

        world, mj = self._world, mujoco()
        *_others, positions, obstacles = self._columns()
        last = len(positions) - 1
        stride = max(_FEWEST_TICKS_A_FRAME, math.ceil(last / _MOST_FRAMES))
        file = io.BytesIO()
        # Without `bitexact` each file gets a random identifier.
        with av.open(file, "w", format="webm", options={"fflags": "+bitexact"}) as container:
            stream = container.add_stream(
                "libvpx",
                rate=Fraction(round(1 / TICK), stride),
                options={"deadline": "realtime", "cpu-used": "-8", "threads": "1", "b": "100k"},
            )
            assert isinstance(stream, av.VideoStream)
            stream.width = stream.height = painter.size
            for row in (*range(0, last, stride), last):
                world.data.qpos[:] = positions[row]
                world.data.mocap_pos[:] = obstacles[row].reshape(-1, 3)
                mj.mj_kinematics(world.model, world.data)
                mj.mj_comPos(world.model, world.data)
                mj.mj_camlight(world.model, world.data)
                picture = painter.draw(world.scene.cameras[0].name)
                container.mux(stream.encode(av.VideoFrame.from_ndarray(picture, format="rgb24")))
            container.mux(stream.encode())
        return file.getvalue()

    def _columns(self) -> list[np.ndarray]:
        widths = (2, 3, self._world.model.nu, self._world.model.nq)
        return np.split(np.array(self._rows), np.cumsum(widths), axis=1)


def png(picture: np.ndarray) -> bytes:
    file = io.BytesIO()
    Image.fromarray(picture).save(file, "PNG")
    return file.getvalue()
