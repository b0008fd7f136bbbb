"""Driving the built-in base from zone to zone, along the best heading that looks clear."""

import math

import numpy as np

from methods.robots.practice.language import orders
from methods.robots.practice.perception import Observation, Sighting, look

_WHEEL, _HALF_TRACK, _CLEARANCE = 0.08, 0.14, 0.33
_SPEED, _ARRIVED = 0.6, 0.1
_ACTIONS_AN_ANSWER, _SECONDS_AN_ANSWER = 5, 0.25
_ANSWERS_AT_A_STOP = 2
_AHEAD = np.linspace(0.25, 2, 8)
_TURNS = np.radians(np.arange(-180, 180, 10))
# In metres a second. Anything slower is taken for the detector's noise.
_MOVING = 0.1


class BaseScript:
    def __init__(self, observation: Observation) -> None:
        named = [mention for order in orders(observation["prompt"]) for mention in order.mentions]
        self._route = [mention for mention in named if mention.shape == "zone"]
        self._colours = {mention.colour for mention in self._route}
        self._goal: np.ndarray | None = None
        self._before: list[Sighting] = []
        self._waited = 0

    def act(self, observation: Observation) -> np.ndarray:
        speed, spin = self._steer(observation)
        wheels = np.array([speed - spin * _HALF_TRACK, speed + spin * _HALF_TRACK]) / _WHEEL
        return np.tile(wheels.astype(np.float32), (_ACTIONS_AN_ANSWER, 1))

    def _steer(self, observation: Observation) -> tuple[float, float]:
        if not self._route:
            return 0, 0
        seen = look(observation)
        if self._goal is None:
            self._goal = next((s.position[:2] for s in seen if s.fits(self._route[0])), None)
        if self._goal is None:
            return 0, 0
        x, y, _z, heading = observation["observation/pose"].tolist()
        way = self._goal - (x, y)
        distance = math.hypot(*way)
        if distance < _ARRIVED:
            self._waited += 1
            if self._waited >= _ANSWERS_AT_A_STOP:
                self._route, self._goal, self._waited = self._route[1:], None, 0
            return 0, 0
        obstacles = [
            each
            for each in seen
            if each.shape != "zone" and (each.shape or each.colour not in self._colours)
        ]
        course = self._course(np.array([x, y]), way, heading, obstacles)
        self._before = obstacles
        if course is None:
            return 0, 0
        error = math.remainder(course - heading, math.tau)
        speed = min(_SPEED, 2 * distance) * max(0, math.cos(error)) ** 4
        return speed, max(-2.5, min(2.5, 3 * error))

    def _course(
        self, here: np.ndarray, way: np.ndarray, heading: float, obstacles: list[Sighting]
    ) -> float | None:
        """Or None, if it is best to wait for something to pass."""
        courses = math.atan2(way[1], way[0]) + _TURNS
        steps = np.column_stack([np.cos(courses), np.sin(courses)])
        reach = np.minimum(_SPEED * _AHEAD, math.hypot(*way))
        paths = here + np.vstack([steps, (0, 0)])[:, None] * reach[:, None]
        cost = np.append(np.abs(_TURNS) + 0.3 * (1 - np.cos(courses - heading)), 2)
        for obstacle in obstacles:
            future = obstacle.position[:2] + _AHEAD[:, None] * self._velocity(obstacle)
            gaps = np.linalg.norm(paths - future, axis=2) - obstacle.radius - _CLEARANCE
            cost += 20 * (np.maximum(0, -gaps) / _AHEAD).sum(axis=1)
        best = cost.argmin()
        return courses[best] if best < len(courses) else None

    def _velocity(self, obstacle: Sighting) -> np.ndarray:
        moves = [(obstacle.position - each.position)[:2] for each in self._before]
        velocity = min(moves, key=lambda move: move @ move, default=np.zeros(2))
        velocity = velocity / _SECONDS_AN_ANSWER
        return velocity * (_MOVING < math.hypot(*velocity) < 2)
