"""Deciding a trial from the simulator's state. Nothing that the policy says comes here."""

import math

import numpy as np

from common.errors import gettext as _
from methods.robots.adapters.simulator.assembly import extent
from methods.robots.adapters.simulator.robots import Robot
from methods.robots.adapters.simulator.world import Misplaced, World
from methods.robots.rules.scenes import ROBOT, Condition, Scene

# In metres a second.
_AT_REST = 0.02


class Referee:
    def __init__(self, world: World) -> None:
        self._world, self._goal = world, world.scene.goal
        things = world.scene.objects
        self._things = {thing.name: thing for thing in things}
        self._halves = {thing.name: extent(thing) / 2 for thing in things}
        self._places = {name: world.data.xpos[body] for name, body in world.bodies.items()}
        self._heights = {name: place[2] for name, place in self._places.items()}
        self._places[ROBOT] = world.hand
        moved = {step.what for step in self._goal.steps} - {ROBOT}
        self._touch = {name: world.sensor(f"touch/{name}") for name in moved}
        self._limits = [
            *(("touched", t.name, world.sensor(f"touch/{t.name}"), 0.0) for t in things if t.avoid),
            *(
                ("broken", t.name, world.sensor(f"force/{t.name}"), float(t.breaks_at))
                for t in things
                if t.breaks_at
            ),
        ]
        self._hold, self._seconds = float(self._goal.hold), float(world.scene.seconds)
        self._since: float | None = None
        self.steps_met = 0
        # The object that was touched or broken.
        self.culprit = ""
        if all(self._holds(step, world.data.sensordata.tolist()) for step in self._goal.steps):
            raise Misplaced(_("The goal is met before the robot moves. Change the scene."))

    def ending(self, peaks: list[float]) -> str:
        """After a tick: how the trial has ended, or nothing if it goes on."""
        if self._world.is_unstable():
            return "unstable"
        for ending, name, sensor, limit in self._limits:
            if peaks[sensor] > limit:
                self.culprit = name
                return ending
        steps, now = self._goal.steps, self._world.seconds
        met = self._holds(steps[self.steps_met], peaks)
        if met and self.steps_met == len(steps) - 1:
            # What was put somewhere must still be there at the end.
            last = {step.what: step for step in steps}.values()
            met = all(self._holds(step, peaks) for step in last if step.state == "on")
        if not met:
            self._since = None
        elif self._since is None:
            self._since = now
        elif round(now - self._since, 6) >= self._hold:
            self.steps_met, self._since = self.steps_met + 1, None
        if self.steps_met == len(steps):
            return "goal"
        return "out_of_time" if now >= self._seconds else ""

    def _holds(self, step: Condition, peaks: list[float]) -> bool:
        place = self._places[step.what]
        if step.target is None:
            risen = place[2] - self._heights[step.what]
            return bool(peaks[self._touch[step.what]] and risen >= float(step.distance))
        if step.state == "near":
            axes = 2 if self._world.scene.robot == "base" else 3
            apart = math.dist(place.tolist()[:axes], self._places[step.target].tolist()[:axes])
            return apart <= float(step.distance)
        if peaks[self._touch[step.what]]:
            return False
        return self._is_over(place, step.target) and self._is_still(step.what)

    def _is_over(self, place: np.ndarray, target: str) -> bool:
        axes = self._world.data.xmat[self._world.bodies[target]].reshape(3, 3)
        x, y, z = (place - self._places[target]) @ axes
        length, width, height = self._halves[target]
        shape = self._things[target].shape
        if z < (-height if shape in ("tray", "zone") else height):
            return False
        if shape in ("ball", "cylinder"):
            return math.hypot(x, y) <= length
        return abs(x) <= length and abs(y) <= width

    def _is_still(self, name: str) -> bool:
        first = self._world.model.body_dofadr[self._world.bodies[name]]
        return math.hypot(*self._world.data.qvel[first : first + 3]) <= _AT_REST


def playable(scene: Scene, robot: Robot, seed: object) -> World:
    """Or `Misplaced`, if an object starts inside something or the goal is already met."""
    world = World(scene, robot, seed)
    Referee(world)
    return world
