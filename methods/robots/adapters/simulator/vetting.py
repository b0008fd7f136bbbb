"""Trying an uploaded model in a process of its own, which it may crash or fill without harm."""

import gettext
import json
import os
import pickle
import subprocess
import sys
from typing import Any

from common.errors import Refusal, translate_with
from common.errors import gettext as _
from methods.robots.adapters.simulator.robots import Robot
from methods.robots.rules.scenes import Scene

MOST_SECONDS = 60
_MOST_MEMORY = 4 * 2**30
_TICKS = 10
EMPTY_ROOM: dict[str, Any] = {
    "instruction": {"en": "Stand still."},
    "goal": {"steps": [{"what": "robot", "state": "near", "target": "mark"}]},
    "objects": [{"name": "mark", "shape": "zone", "size": [1, 1, 1], "at": [40, 0, 0]}],
    "cameras": [{"name": "front", "at": [2, 0, 2], "looks_at": [0, 0, 0]}],
}


def vet(robot: Robot, locale_folder: str = "", locale: str = "en") -> dict[str, list[str]]:
    """The names of its `joints` and `actions`, in the order that a policy has them."""
    too_much = Refusal(_("MuJoCo crashed on the model, or it needs over 60 seconds or 4 GB."))
    try:
        process = subprocess.run(
            [sys.executable, "-P", "-m", __name__, locale_folder, locale],
            input=pickle.dumps(robot),
            capture_output=True,
            timeout=MOST_SECONDS,
            env={**os.environ, "MUJOCO_GL": "disable", "OPENBLAS_NUM_THREADS": "1"},
        )
    except subprocess.TimeoutExpired:
        raise too_much from None
    if process.returncode:
        raise too_much
    answer = json.loads(process.stdout.splitlines()[-1])
    if isinstance(answer, str):
        raise Refusal(answer)
    return answer


def _tried(robot: Robot) -> Any:
    from methods.robots.adapters.simulator.world import World

    try:
        world = World(Scene.model_validate({**EMPTY_ROOM, "robot": robot.kind}), robot, 0)
    except Refusal as refusal:
        return str(refusal)
    for _tick in range(_TICKS):
        world.tick(world.data.ctrl)
        if world.is_unstable():
            return _("The model is unstable even when it stands still.")
    return {"joints": world.joint_names, "actions": world.action_names}


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    translate_with(gettext.translation("django", sys.argv[1], sys.argv[2:], fallback=True).gettext)
    print(json.dumps(_tried(pickle.load(sys.stdin.buffer))))
