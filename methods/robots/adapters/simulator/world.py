"""A scene with its robot in it, as it starts and as it is stepped."""

import math
import random

import numpy as np

from common.errors import gettext as _
from devices.adapters.contract import DeviceError
from methods.robots.adapters.simulator.assembly import PREFIX, assemble, floats
from methods.robots.adapters.simulator.library import mujoco
from methods.robots.adapters.simulator.robots import Robot
from methods.robots.rules.scenes import Camera, Scene

# Each action holds for this long.
TICK = 0.05
_DEEPEST_OVERLAP = 0.01


class Misplaced(DeviceError):
    """The objects fell so that no trial can start."""


class World:
    """One trial's own model and state, so threads share nothing."""

    def __init__(self, scene: Scene, robot: Robot, seed: object) -> None:
        self.scene, self.seed = scene, seed
        self._mj = mj = mujoco()
        try:
            self.spec, self._home = assemble(scene, robot, seed)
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
        self.joint_names = [model.joint(joint).name.removeprefix(PREFIX) for joint in joints]
        self.joint_positions = model.jnt_qposadr[joints]
        self.joint_velocities = model.jnt_dofadr[joints]
        self.action_names = [
            model.actuator(actuator).name.removeprefix(PREFIX)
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

    def robot_sphere(self) -> tuple[np.ndarray, float]:
        """The middle and radius of a sphere around the robot as it stands."""
        owners = self.model.geom_bodyid
        own = (owners > 0) & (owners < self._first_object)
        if not own.any():
            return self.hand.copy(), 1.0
        centres, radii = self.data.geom_xpos[own], self.model.geom_rbound[own]
        middle = (centres.min(axis=0) + centres.max(axis=0)) / 2
        return middle, float((np.linalg.norm(centres - middle, axis=1) + radii).max())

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
                raise Misplaced(message % name)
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
