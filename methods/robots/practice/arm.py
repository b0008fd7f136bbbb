"""Picking and placing with the built-in arm: straight lines between points above what it saw."""

import math
from collections.abc import Generator, Iterator
from itertools import islice

import numpy as np

from methods.robots.practice.language import Mention, Order, orders
from methods.robots.practice.perception import Observation, Sighting, find

_LINK, _SHOULDER_HEIGHT, _HAND = 0.35, 0.2, 0.13
_OPEN, _CLOSED = 0.045, 0.0
_CARRYING_HEIGHT = 0.17
# In metres an action.
_STRIDE = 0.02
_ACTIONS_AN_ANSWER = 5

Action = list[float]


class ArmScript:
    def __init__(self, observation: Observation) -> None:
        self._latest = observation
        self._hand = observation["observation/pose"][:3].astype(float)
        self._grip = _OPEN
        self._actions = self._work(orders(observation["prompt"]))

    def act(self, observation: Observation) -> np.ndarray:
        self._latest = observation
        return np.array(list(islice(self._actions, _ACTIONS_AN_ANSWER)), np.float32)

    def _work(self, wanted: list[Order]) -> Iterator[Action]:
        # It looks before it moves, while its own arm hides nothing.
        seen = {}
        for mention in (mention for order in wanted for mention in order.mentions):
            seen[mention] = yield from self._wait_to_see(mention)
        for order in wanted:
            thing, *places = (seen[mention] for mention in order.mentions)
            x, y, middle = thing.position
            top = middle + thing.height / 2
            yield from self._go(x, y, _CARRYING_HEIGHT)
            if not (places or order.lifts):
                yield from self._go(x, y, top + 0.025)
                continue
            grasp = max(top - 0.022, 0.012)
            yield from self._go(x, y, grasp)
            yield from self._squeeze(_CLOSED)
            yield from self._go(x, y, _CARRYING_HEIGHT)
            if places:
                yield from self._put(places[0], grasp)
        while True:
            yield self._joints()

    def _put(self, place: Sighting, grasp: float) -> Iterator[Action]:
        x, y, middle = place.position
        surface = 0.006 if place.shape in ("tray", "zone") else middle + place.height / 2
        yield from self._go(x, y, _CARRYING_HEIGHT)
        yield from self._go(x, y, surface + grasp + 0.004)
        yield from self._squeeze(_OPEN)
        yield from self._go(x, y, _CARRYING_HEIGHT)

    def _wait_to_see(self, mention: Mention) -> Generator[Action, None, Sighting]:
        while not (sighting := find(self._latest, mention)):
            yield from [self._joints()] * _ACTIONS_AN_ANSWER
        return sighting

    def _go(self, *point: float) -> Iterator[Action]:
        start, way = self._hand, np.array(point) - self._hand
        count = math.ceil(math.hypot(*way) / _STRIDE) + 2
        for number in range(1, count + 1):
            self._hand = start + way * (1 - math.cos(math.pi * number / count)) / 2
            yield self._joints()

    def _squeeze(self, grip: float) -> Iterator[Action]:
        for opening in np.linspace(self._grip, grip, 7)[1:]:
            self._grip = opening
            yield self._joints()

    def _joints(self) -> Action:
        """With the hand pointing down, and the fingers closing along y."""
        x, y, z = self._hand
        out, up = math.hypot(x, y), z + _HAND - _SHOULDER_HEIGHT
        elbow = 2 * math.acos(min(1, math.hypot(out, up) / (2 * _LINK)))
        shoulder, turn = -math.atan2(up, out) - elbow / 2, math.atan2(y, x)
        return [turn, shoulder, elbow, math.pi / 2 - shoulder - elbow, turn, self._grip]
