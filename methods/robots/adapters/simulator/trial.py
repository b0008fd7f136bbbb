"""One trial: observe, ask the policy, step, and let the referee decide."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from devices.adapters.contract import Files
from methods.robots.adapters.simulator.library import missing_rendering
from methods.robots.adapters.simulator.options import Options
from methods.robots.adapters.simulator.policy import PolicyFault
from methods.robots.adapters.simulator.recording import Recording, png
from methods.robots.adapters.simulator.referee import Referee, playable
from methods.robots.adapters.simulator.robots import Robot
from methods.robots.adapters.simulator.sight import MainCamera, Painter
from methods.robots.adapters.simulator.world import Misplaced, World
from methods.robots.rules.scenes import Scene

_QUERIES_A_PICTURE = 20
_MOST_DRAWS = 10


class Policy(Protocol):
    def act(self, observation: dict[str, Any], width: int) -> np.ndarray: ...


@dataclass(frozen=True, kw_only=True)
class Outcome:
    # `goal` is the one success.
    ending: str
    detail: str
    steps_met: int
    seconds: float
    joules: float
    evidence: Files


def set_up(scene: Scene, robot: Robot, seed: int) -> World:
    """A plan's seed cannot be changed, so one that misplaces the objects leads to another draw."""
    for draw in range(_MOST_DRAWS - 1):
        with suppress(Misplaced):
            return playable(scene, robot, f"{seed}+{draw}" if draw else seed)
    return playable(scene, robot, f"{seed}+{_MOST_DRAWS}")


def run_trial(
    world: World, policy: Policy, options: Options, show: Callable[[bytes], None] | None = None
) -> Outcome:
    """The world waits while the policy thinks, so the network has no say in the result."""
    referee, recording, camera = Referee(world), Recording(world), MainCamera(world)
    filmed = options.video and not missing_rendering()
    ending = detail = ""
    queries = 0
    drawn = options.images or filmed
    with Painter(world, options.image_size) if drawn else nullcontext() as painter:
        while not ending:
            observation = _proprioception(world, options)
            if options.detections:
                observation["observation/objects"] = camera.detections()
            if painter and options.images:
                observation |= _images(world, painter, camera)
                if show and queries % _QUERIES_A_PICTURE == 0:
                    show(png(observation["observation/image"]))
            queries += 1
            try:
                actions = policy.act(observation, world.model.nu)
            except PolicyFault as fault:
                ending, detail = fault.ending, str(fault)
                break
            for action in actions[: options.actions_per_query]:
                ending = referee.ending(world.tick(action))
                recording.add()
                if ending:
                    break
        evidence = [("trajectory.json", recording.trajectory())]
        if painter and filmed:
            evidence.append(("trial.webm", recording.video(painter)))
    return Outcome(
        ending=ending,
        detail=detail or referee.culprit,
        steps_met=referee.steps_met,
        seconds=world.seconds,
        joules=world.joules,
        evidence=evidence,
    )


def _proprioception(world: World, options: Options) -> dict[str, Any]:
    return {
        "prompt": world.scene.instruction.get(options.language),
        "robot": world.scene.robot,
        "step": world.ticks,
        "observation/state": world.data.qpos[world.joint_positions].astype(np.float32),
        "observation/velocity": world.data.qvel[world.joint_velocities].astype(np.float32),
        "observation/pose": np.array([*world.hand, world.heading], np.float32),
    }


def _images(world: World, painter: Painter, camera: MainCamera) -> dict[str, Any]:
    main, *others = (each.name for each in world.scene.cameras)
    return {
        "observation/image": painter.draw(main),
        "observation/camera": camera.calibration(),
        **{f"observation/{name}_image": painter.draw(name) for name in others},
    }
