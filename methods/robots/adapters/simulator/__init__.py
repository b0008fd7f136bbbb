"""Trials in MuJoCo, with a policy that answers over the openpi protocol.

MuJoCo, PyAV and msgpack are optional, so nothing here imports them until a policy is called.
"""

from collections.abc import Callable
from decimal import Decimal
from typing import TYPE_CHECKING

from common.errors import gettext as _
from common.errors import joined
from devices.adapters.contract import DeviceError, Finish, Job, Remote, Watcher
from evaluations.outline import CaseOutline
from methods.robots.adapters.simulator import library
from methods.robots.adapters.simulator.options import Options
from methods.robots.adapters.simulator.robots import Robot, built_in
from methods.robots.adapters.simulator.waiting import Rivals
from methods.robots.rules.schema import REAL

if TYPE_CHECKING:
    from methods.robots.adapters.simulator.policy import RemotePolicy


class Simulator(Remote):
    most_at_once = 64
    schemes = ("ws", "wss")
    Options = Options

    @classmethod
    def takes(cls, case: CaseOutline) -> bool:
        return case.labels.get("mode") != REAL

    def check(self) -> str:
        return joined(self._described(), library.missing_rendering())

    def prepare(self, side: str, watcher: Watcher) -> list[str]:
        return [self._described()]

    def is_simulated(self) -> bool:
        """A maker's policy in simulation is a real subject. The practice policy is not."""
        with self._policy() as policy:
            return policy.metadata.get("gradelab_practice") is True

    def run(
        self, job: Job, watcher: Watcher, robot: Robot | None = None, rivals: Rivals | None = None
    ) -> Finish:
        """With the maker's `robot`, or else the built-in one."""
        connection = self._policy(watcher.alive, rivals)
        from methods.robots.adapters.simulator.trial import run_trial, set_up

        scene = job.case.scene_for(job.labels)
        robot = robot or built_in(scene.robot)
        world = set_up(scene, robot, job.seed)
        with connection as policy:
            outcome = run_trial(world, policy, self.options, watcher.picture)
        seconds, said = Decimal(f"{outcome.seconds:.3f}"), _in_words(outcome.ending)
        return Finish(
            outcome="pass" if outcome.ending == "goal" else "fail",
            seconds=seconds,
            note=joined(said, outcome.detail),
            # Any other detail may name a part of the scene.
            printed=joined(said, outcome.detail) if outcome.ending == "policy_shape" else said,
            measures={
                "task_seconds": seconds,
                "energy_joules": Decimal(f"{outcome.joules:.3f}"),
                "interventions": Decimal(0),
                "ending": outcome.ending,
                "goal_steps_met": outcome.steps_met,
                "robot": scene.robot,
                "robot_model": robot.sha256,
                "robot_model_source": robot.source,
                "observed": [way for way in ("images", "detections") if getattr(self.options, way)],
                "simulator": library.version(),
            },
            evidence=outcome.evidence,
        )

    def _described(self) -> str:
        if self.options.images and (advice := library.missing_rendering()):
            raise DeviceError(advice)
        with self._policy() as policy:
            name = policy.metadata.get("name")
        named = name[:100] if isinstance(name, str) and name else "openpi"
        return f"{named} · {library.version()}."

    def _policy(
        self, alive: Callable[[], None] = lambda: None, rivals: Rivals | None = None
    ) -> "RemotePolicy":
        library.require_extra()
        from methods.robots.adapters.simulator.policy import RemotePolicy

        url, key = self.connection.url, self.connection.credentials
        return RemotePolicy(url, key, self.options.answer_seconds, alive, rivals)


def _in_words(ending: str) -> str:
    return {
        "goal": "",
        "out_of_time": _("The goal was not met in time."),
        "touched": _("The robot touched something that it had to avoid."),
        "broken": _("A fragile object was broken."),
        "unstable": _("The simulation became unstable under the policy's actions."),
        "policy_timeout": _("The policy did not answer in time."),
        "policy_disconnected": _("The connection to the policy ended during the trial."),
        "policy_error": _("The policy answered with an error."),
        "policy_shape": _("The policy's actions had the wrong shape."),
        "policy_not_finite": _("The policy's actions held NaN or an unbounded number."),
    }[ending]
