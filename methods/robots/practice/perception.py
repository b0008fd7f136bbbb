"""Finding objects in an observation: from the detector's list, or else by colour in the image."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from methods.robots.practice.language import Mention

Observation = dict[str, Any]

# Red, green and blue as shares of the brightest of the three, which dim light leaves alone.
_PALETTE = {
    "red": (1, 0.16, 0.16),
    "orange": (1, 0.55, 0.09),
    "yellow": (1, 0.93, 0.14),
    "green": (0.2, 1, 0.33),
    "blue": (0.16, 0.34, 1),
    "purple": (0.76, 0.2, 1),
}
_NAMES, _SHARES = list(_PALETTE), np.array(list(_PALETTE.values()))
_TOLERANCE = 0.2
_FEWEST_PIXELS = 6
# One image gives no depth, so it takes everything to be this tall.
_ASSUMED_HEIGHT = 0.04


@dataclass(frozen=True)
class Sighting:
    colour: str
    # Empty for a patch of colour in an image.
    shape: str
    position: np.ndarray
    radius: float
    height: float

    def fits(self, mention: Mention) -> bool:
        return mention.colour in ("", self.colour) and self.shape in ("", mention.shape)


def look(observation: Observation) -> list[Sighting]:
    if "observation/objects" in observation:
        return _detected(observation["observation/objects"])
    return _patches(observation["observation/image"], observation["observation/camera"])


def find(observation: Observation, mention: Mention) -> Sighting | None:
    fitting = (each for each in look(observation) if each.fits(mention))
    return next((replace(each, shape=mention.shape) for each in fitting), None)


def _classified(colours: np.ndarray) -> np.ndarray:
    """Each one's place in the palette, or -1."""
    shares = colours / np.maximum(colours.max(axis=1, keepdims=True), 1e-6)
    apart = np.abs(shares[:, None] - _SHARES).max(axis=2)
    return np.where(apart.min(axis=1) < _TOLERANCE, apart.argmin(axis=1), -1)


def _detected(objects: list[dict[str, Any]]) -> list[Sighting]:
    colours = _classified(np.array([each["colour"] for each in objects]).reshape(-1, 3))
    return [
        Sighting(
            colour=_NAMES[colour] if colour >= 0 else "other",
            shape=each["shape"],
            position=np.array(each["position"]),
            radius=math.hypot(*each["size"][:2]) / 2,
            height=each["size"][2],
        )
        for each, colour in zip(objects, colours, strict=True)
    ]


def _patches(image: np.ndarray, camera: dict[str, Any]) -> list[Sighting]:
    red, green, blue = image.transpose(2, 0, 1).astype(np.int16)
    rows, columns = np.nonzero(abs(red - green) + abs(green - blue) > 40)
    colours = _classified(image[rows, columns].astype(float))
    half = len(image) / 2
    focal = half / math.tan(math.radians(camera["field_of_view"]) / 2)
    rays = np.column_stack([columns + 0.5 - half, half - rows - 0.5, np.full(len(rows), -focal)])
    rays = rays @ camera["rotation"].T
    eye = camera["position"]
    points = eye + rays * (_ASSUMED_HEIGHT / 2 - eye[2]) / np.minimum(rays[:, 2:], -1e-6)
    found = []
    for number, name in enumerate(_NAMES):
        patch = points[colours == number]
        if len(patch) >= _FEWEST_PIXELS:
            middle = patch.mean(axis=0)
            radius = np.linalg.norm(patch - middle, axis=1).max()
            found.append(Sighting(name, "", middle, radius, _ASSUMED_HEIGHT))
    return found
