"""A trial in three steps: the operator confirms, the robot moves, the operator judges."""

import json
import time
from contextlib import closing
from dataclasses import asdict
from decimal import Decimal
from typing import TYPE_CHECKING, Any, ClassVar

from common import canonical, extras
from common.caching import cached_property
from common.errors import gettext as _
from devices.adapters.contract import DeviceError, Finish, Job, Question, Remote, Watcher
from evaluations.outline import CaseOutline
from evaluations.packs.parts import Text
from methods.robots.adapters.rosbridge.topics import Topics
from methods.robots.rules.schema import BASELINE, REAL

if TYPE_CHECKING:
    from methods.robots.adapters.rosbridge.trial import Rig
    from methods.robots.adapters.rosbridge.watchdog import Watchdog

_CONFIRM, _MOVE, _JUDGED = range(3)
# An operator who confirmed longer ago may have left the emergency stop.
_CONFIRMATION_SECONDS = 30
# Longer than the engine's heartbeat, so that a cancel after motion began has a time above 0.
SETTLE_SECONDS = 1.0
_ASK = {
    "zh": "布置场景：{setup} {change} 将目标向前移 {forward} cm、向左移 {left} cm（负数为反方向）。"
    "确认工作区域内无人、急停伸手可及。确认后机器人即开始动作。",
    "en": "Set the scene: {setup} {change} Move the target {forward} cm forward and {left} cm to "
    "the left (negative: the other way). Check that the area is clear and the emergency stop is "
    "within reach. The robot moves as soon as you confirm.",
}
_JUDGE = {
    "zh": "机器人报告已完成“{told}”它是否在无人协助下做到了？{success}",
    "en": "The robot says that it has done “{told}” Has it, with no help? {success}",
}


class RosRig(Remote):
    retry_is_safe: ClassVar[bool] = False
    schemes: ClassVar[tuple[str, ...]] = ("ws", "wss")
    Options = Topics

    @classmethod
    def takes(cls, case: CaseOutline) -> bool:
        return case.labels.get("mode") == REAL

    def check(self) -> str:
        return _("The rig says “%s”.") % self._rig.status()

    def prepare(self, side: str, watcher: Watcher) -> list[str]:
        self._rig.require_ready(watcher.alive)
        return [_("The rig answers through rosbridge and stands still.")]

    def run(self, job: Job, watcher: Watcher) -> Finish | Question:
        if job.position == _JUDGED:
            measures = job.memory["measures"]
            return Finish(
                outcome="pass", seconds=Decimal(measures["task_seconds"]), measures=measures
            )
        if job.position == _CONFIRM or time.time() - job.answered > _CONFIRMATION_SECONDS:
            return Question(
                kind="ask", text=_briefing(job), resume_at=_MOVE, seconds=Decimal(0), memory={}
            )
        from methods.robots.adapters.rosbridge.watchdog import Watchdog

        with closing(Watchdog(self.connection)) as watchdog:
            try:
                self._rig.require_ready(watcher.alive, SETTLE_SECONDS)
                watchdog.arm()
            except DeviceError as error:
                return Finish(
                    outcome="interrupted", cause="lab-fault", seconds=Decimal(0), note=str(error)
                )
            return self._move(job, watcher, watchdog)

    def halt(self) -> None:
        self._rig.halt()

    def close(self) -> None:
        if "_rig" in vars(self):
            self._rig.close()

    @cached_property
    def _rig(self) -> "Rig":
        extras.require("robots", "roslibpy", error=DeviceError)
        from methods.robots.adapters.rosbridge.trial import Rig

        return Rig(self.connection.url, self.connection.credentials, self.options)

    def _move(self, job: Job, watcher: Watcher, watchdog: "Watchdog") -> Finish | Question:
        told = job.case.told(job.labels["condition"])
        order = {
            "trial": job.attempt,
            "task": job.case.key,
            "instruction": {language: told.get(language) for language in _ASK},
            "time_limit": job.time_limit,
        }

        def alive() -> None:
            watcher.alive()
            watchdog.beat()

        course = self._rig.run(order, job.time_limit, alive)
        if watchdog.lapsed:
            course.ended, course.note = "lost", _("The worker stopped answering.")
        seconds = max(Decimal(f"{course.seconds:.3f}"), Decimal("0.001"))
        measures: dict[str, Any] = {
            "task_seconds": seconds,
            "interventions": Decimal(len(course.interventions)),
        }
        if joules := course.joules(float(self.options.silence_seconds)):
            measures["energy_joules"] = joules
        found: dict[str, Any] = {
            "seconds": seconds,
            "measures": measures,
            "evidence": [("rig-log.json", json.dumps(asdict(course)).encode())],
        }
        if course.ended == "lost":
            printed = _("Contact with the rig was lost after motion began.")
            return Finish(
                outcome="interrupted", cause="lab-fault", note=course.note, printed=printed, **found
            )
        if course.ended == "failed":
            printed = _("The robot did not complete the task.")
            return Finish(outcome="fail", note=course.note, printed=printed, **found)
        if course.interventions:
            helped = _("Completed with help, which is not a success.")
            return Finish(outcome="fail", note=helped, printed=helped, **found)
        # The robot's own report is not enough for a success.
        text = _in_both(_JUDGE, told=told, success=job.case.success)
        memory = {"measures": canonical.plain(measures)}
        return Question(kind="judge", text=text, resume_at=_JUDGED, memory=memory, **found)


def _briefing(job: Job) -> Text:
    condition, (forward, left) = job.labels["condition"], job.case.start_offset(job.seed)
    change = "" if condition == BASELINE else job.case.change(job.standard, condition)
    return _in_both(_ASK, setup=job.case.setup, change=change, forward=forward, left=left)


def _in_both(patterns: dict[str, str], **parts: object) -> Text:
    def fill(language: str) -> str:
        words = {k: v.get(language)[:5000] if isinstance(v, Text) else v for k, v in parts.items()}
        return patterns[language].format(**words)

    return Text(zh=fill("zh"), en=fill("en"))
