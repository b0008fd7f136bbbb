"""Pictures of a scene as it starts, and of a robot on its own."""

from collections.abc import Iterable

from devices.adapters.contract import DeviceError
from methods.robots.adapters.simulator import library
from methods.robots.adapters.simulator.recording import png
from methods.robots.adapters.simulator.referee import playable
from methods.robots.adapters.simulator.robots import Robot, built_in
from methods.robots.adapters.simulator.sight import Painter
from methods.robots.adapters.simulator.trial import set_up
from methods.robots.adapters.simulator.vetting import EMPTY_ROOM
from methods.robots.adapters.simulator.world import World
from methods.robots.rules.scenes import Scene
from methods.robots.rules.schema import DYNAMIC, RobotsCase

_SIZE = 480
_SEEDS = 5
_SIDES = {"front": (0.95, 0, 0.3), "left": (0, 0.95, 0.3), "above": (0.45, -0.45, 0.8)}


def pictures(scene: Scene, seed: int, robot: Robot | None = None) -> list[tuple[str, bytes]]:
    """Each camera's name and PNG. There are none on a machine that cannot render."""
    if library.missing_extra():
        return []
    return _drawn(
        set_up(scene, robot, seed) if robot else playable(scene, built_in(scene.robot), seed)
    )


def portraits(robot: Robot) -> list[tuple[str, bytes]]:
    """The robot on an empty floor, filling the view from three sides."""
    if library.missing_extra():
        return []
    room = {**EMPTY_ROOM, "robot": robot.kind}
    middle, radius = World(Scene.model_validate(room), robot, 0).robot_sphere()
    cameras = [
        {
            "name": name,
            "at": _point(middle + [2.2 * radius * x for x in way]),
            "looks_at": _point(middle),
        }
        for name, way in _SIDES.items()
    ]
    return _drawn(World(Scene.model_validate({**room, "cameras": cameras}), robot, 0))


def _point(coordinates: Iterable[float]) -> list[str]:
    return [f"{each:.3f}" for each in coordinates]


def _drawn(world: World) -> list[tuple[str, bytes]]:
    if library.missing_rendering():
        return []
    with Painter(world, _SIZE) as painter:
        return [(camera.name, png(painter.draw(camera.name))) for camera in world.scene.cameras]


def check_scenes(case: RobotsCase) -> None:
    """Refuse a task whose trials could not start, as far as a few seeds show."""
    if library.missing_extra():
        return
    for condition in case.conditions(DYNAMIC):
        scene = case.scene_for({"condition": condition, "mode": DYNAMIC})
        try:
            for seed in range(_SEEDS):
                playable(scene, built_in(scene.robot), seed)
        except DeviceError as error:
            raise DeviceError(f"{condition}: {error}") from error
