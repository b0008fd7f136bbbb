"""A scene as it starts around the built-in robot, for whoever edits it."""

from devices.adapters.contract import DeviceError
from devices.adapters.simulator import library
from devices.adapters.simulator.recording import png
from devices.adapters.simulator.referee import playable
from devices.adapters.simulator.robots import built_in
from devices.adapters.simulator.sight import Painter
from evaluations.packs.robots import DYNAMIC, RobotsCase
from evaluations.packs.scenes import Scene

_SIZE = 480
_SEEDS = 5


def pictures(scene: Scene, seed: int) -> list[tuple[str, bytes]]:
    """Each camera's name and PNG. There are none on a machine that cannot render."""
    if library.missing_extra():
        return []
    world = playable(scene, built_in(scene.robot), seed)
    if library.missing_rendering():
        return []
    with Painter(world, _SIZE) as painter:
        return [(camera.name, png(painter.draw(camera.name))) for camera in scene.cameras]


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
