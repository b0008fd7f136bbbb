"""A simulated scene and its perturbations as data, in metres, kilograms, seconds and degrees.

The robot starts at the origin and faces along x; y is to its left and z is up.
"""

import re
from decimal import Decimal
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from common.errors import gettext as _
from evaluations.packs.parts import Part, Text

COLOURS = {
    "red": "#d62222",
    "orange": "#f08416",
    "yellow": "#ecdc20",
    "green": "#22a838",
    "blue": "#2248d6",
    "purple": "#9428c4",
    "brown": "#7a5230",
    "white": "#f0f0f0",
    "grey": "#8c8c8c",
    "black": "#202020",
}
# In a goal: the point between an arm's fingers, or the middle of a mobile base.
ROBOT = "robot"


def _name(text: str) -> str:
    if not re.fullmatch("[a-z][a-z0-9_-]{0,39}", text):
        raise ValueError(_("A name is a small letter, then up to 39 more, digits, - or _."))
    return text


def _colour(text: str) -> str:
    colour = text.strip().lower().replace("gray", "grey")
    if colour not in COLOURS and not re.fullmatch("#[0-9a-f]{6}", colour):
        message = _("Write a colour as #rrggbb in quotes, or as one of: %s.")
        raise ValueError(message % ", ".join(COLOURS))
    return colour


Name = Annotated[str, AfterValidator(_name)]
Colour = Annotated[str, AfterValidator(_colour)]
Metres = Annotated[Decimal, Field(ge=-50, le=50)]
Length = Annotated[Decimal, Field(ge=Decimal("0.002"), le=50)]
Scatter = Annotated[Decimal, Field(ge=0, le=5)]
Mass = Annotated[Decimal, Field(ge=Decimal("0.001"), le=1000)]
Friction = Annotated[Decimal, Field(ge=Decimal("0.01"), le=5)]
Newtons = Annotated[Decimal, Field(gt=0, le=100_000)]
Lux = Annotated[Decimal, Field(ge=0, le=100_000)]
Tilt = Annotated[Decimal, Field(ge=-45, le=45)]
Seconds = Annotated[Decimal, Field(gt=0, le=600)]
Point = tuple[Metres, Metres, Metres]
Size = tuple[Length, Length, Length]
# A tray has a rim. A zone is a mark on the floor, which nothing can touch.
Shape = Literal["box", "cylinder", "ball", "tray", "zone"]
Texture = Literal["plain", "checks", "speckles"]


class Travel(Part):
    """A moving obstacle goes from its place to `to` and back, again and again."""

    to: Point
    seconds: Annotated[Decimal, Field(ge=1, le=600)]


class Thing(Part):
    name: Name
    shape: Shape = "box"
    # Length, width and height. A cylinder or a ball takes the first as its diameter.
    size: Size
    # The middle of its underside.
    at: Point
    heading: Annotated[Decimal, Field(ge=-360, le=360)] = Decimal(0)
    # Each trial's seed moves it by up to this much along x and along y.
    scatter: Scatter = Decimal(0)
    colour: Colour = "grey"
    texture: Texture = "plain"
    # Without a mass it is fixed in place.
    mass: Mass | None = None
    friction: Friction = Decimal(1)
    # It breaks, which fails the trial, when all that presses on it comes to more than this.
    breaks_at: Newtons | None = None
    # The trial fails if the robot touches it.
    avoid: bool = False
    # It is in the scene in dynamic simulation only, unless a perturbation adds it.
    travel: Travel | None = None

    @model_validator(mode="after")
    def _can_exist(self) -> Self:
        if self.name == ROBOT:
            raise ValueError(_("The name “robot” is taken. Give the object another."))
        if self.mass and (self.travel or self.shape == "zone"):
            raise ValueError(_("A zone or a moving obstacle has no mass. Leave the mass out."))
        if self.shape == "zone" and (self.avoid or self.breaks_at):
            raise ValueError(_("Nothing can touch a zone, so it cannot be avoided or broken."))
        return self


class Light(Part):
    lux: Lux = Decimal(500)
    colour: Colour = "#ffffff"
    # Where it shines from, towards the origin.
    at: Point = (Decimal(1), Decimal(-1), Decimal(4))


class Camera(Part):
    name: Name
    at: Point
    looks_at: Point
    # On the robot, both points are measured from the hand or the base as it starts.
    on_robot: bool = False
    field_of_view: Annotated[Decimal, Field(ge=10, le=150)] = Decimal(60)
    # Knocked upwards by this angle, without the policy being told.
    tilt: Tilt = Decimal(0)

    @model_validator(mode="after")
    def _looks_somewhere(self) -> Self:
        if self.at == self.looks_at:
            raise ValueError(_("A camera cannot look at the point where it stands."))
        return self


class Condition(Part):
    """`near`: within `distance` of `target` (for a mobile base, along the floor).
    `lifted`: held by the robot, `distance` above where it began.
    `on`: let go and at rest on or in `target`.
    """

    what: Name
    state: Literal["near", "lifted", "on"]
    target: Name | None = None
    distance: Length = Decimal("0.05")

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if (self.state == "lifted") != (self.target is None):
            raise ValueError(_("“near” and “on” need a target, and “lifted” takes none."))
        if self.what == self.target or (ROBOT in (self.what, self.target) and self.state != "near"):
            raise ValueError(_("This goal can never be met."))
        return self


class Goal(Part):
    # Met one after another, each for `hold` seconds on end.
    steps: tuple[Condition, ...] = Field(min_length=1, max_length=20)
    hold: Seconds = Decimal("0.3")


class Scene(Part):
    robot: Literal["arm", "base"]
    instruction: Text
    goal: Goal
    # Simulated time, after which the trial has failed.
    seconds: Seconds = Decimal(20)
    objects: tuple[Thing, ...] = Field(min_length=1, max_length=60)
    light: Light = Light()
    # The first one is the main view, which the video and the object detector share.
    cameras: tuple[Camera, ...] = Field(min_length=1, max_length=4)
    floor_colour: Colour = "#b8b8b8"
    floor_friction: Friction = Decimal(1)
    # The floor rises along x by this angle.
    slope: Tilt = Decimal(0)

    @model_validator(mode="after")
    def _names_agree(self) -> Self:
        for named in (self.objects, self.cameras):
            names = [each.name for each in named]
            if twice := sorted({name for name in names if names.count(name) > 1}):
                raise ValueError(_("The name “%(name)s” is used twice.") % {"name": twice[0]})
        things = {thing.name: thing for thing in self.objects}
        for step in self.goal.steps:
            for name in (step.what, step.target):
                if name and name != ROBOT and (name not in things or things[name].travel):
                    message = _(
                        "The goal names “%(name)s”, which is not a standing object of the scene."
                    )
                    raise ValueError(message % {"name": name})
            if step.what != ROBOT and not things[step.what].mass:
                message = _("The goal moves “%(name)s”, so give it a mass.")
                raise ValueError(message % {"name": step.what})
        return self


class Change(Part):
    """What becomes different about one object."""

    shape: Shape | None = None
    size: Size | None = None
    at: Point | None = None
    scatter: Scatter | None = None
    colour: Colour | None = None
    texture: Texture | None = None
    mass: Mass | None = None
    friction: Friction | None = None
    breaks_at: Newtons | None = None


class Perturbation(Part):
    """What becomes different about a scene. Whatever is left out stays as it is."""

    lux: Lux | None = None
    camera_tilt: Tilt | None = None
    floor_friction: Friction | None = None
    slope: Tilt | None = None
    change: dict[Name, Change] = Field(default_factory=dict)
    add: tuple[Thing, ...] = ()
    instruction: Text | None = None
    goal: Goal | None = None

    def apply(self, scene: Scene) -> Scene:
        """Raises `ValueError` if it does not fit the scene, or changes nothing in it."""
        if unknown := sorted(set(self.change) - {thing.name for thing in scene.objects}):
            message = _("The perturbation changes “%(name)s”, which is not in the scene.")
            raise ValueError(message % {"name": unknown[0]})
        data = scene.model_dump() | _given(
            floor_friction=self.floor_friction,
            slope=self.slope,
            instruction=self.instruction,
            goal=self.goal,
        )
        data["light"] |= _given(lux=self.lux)
        data["cameras"] = [camera | _given(tilt=self.camera_tilt) for camera in data["cameras"]]
        changes = {name: _given(**dict(change)) for name, change in self.change.items()}
        changed = [thing | changes.get(thing["name"], {}) for thing in data["objects"]]
        data["objects"] = [*changed, *self.add]
        perturbed = Scene.model_validate(data)
        if perturbed == scene:
            raise ValueError(_("The perturbation changes nothing in the scene."))
        return perturbed


def staged(scene: Scene, perturbation: Perturbation | None = None, *, dynamic: bool) -> Scene:
    """The scene of one trial. Static simulation leaves out the scene's own moving obstacles."""
    absent = set() if dynamic else {thing.name for thing in scene.objects if thing.travel}
    if perturbation:
        scene = perturbation.apply(scene)
    present = tuple(thing for thing in scene.objects if thing.name not in absent)
    return scene.model_copy(update={"objects": present})


def _given(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}
