"""One attempt: say the case's turns, and check what came back."""

from collections.abc import Sequence
from decimal import Decimal

from common.errors import gettext as _
from common.storable import storable
from devices.adapters.contract import Finish, Job, Outage, Reply, Responder, UnfitCase, Watcher
from methods.voice.rules import checks
from methods.voice.rules.checks import AssistantAnswer
from methods.voice.rules.schema import SPEAKER

# So that the output, which is JSON, is never cut.
_LONGEST_REPLY = 2000
_LONGEST_NAME = 200


def run_attempt(adapter: Responder, job: Job, watcher: Watcher) -> Finish:
    if SPEAKER in job.labels:
        from devices.adapters.acoustic import AcousticDevice
        from methods.voice.services import speaking

        if not isinstance(adapter, AcousticDevice):
            raise UnfitCase(_("This case is to be spoken, which this device's kind cannot do."))
        return speaking.run_attempt(adapter, job, watcher)
    try:
        replies = adapter.ask(job.case.turns, watcher)
    except Outage as outage:
        return Finish(
            outcome="interrupted", seconds=Decimal(0), cause=outage.cause, note=str(outage)
        )
    answer = answer_of(replies)
    value = checks.check(job.case, answer)
    failed = ", ".join(score.upper() for score in checks.SCORES if value[score] is False)
    found = _("The machine check failed %s.") % failed if failed else ""
    # The time limit is for each reply.
    seconds = max(reply.seconds for reply in replies)
    return Finish(
        outcome=checks.outcome(value),
        seconds=seconds,
        # Silence and a crash have no time to reply, and must not count as an instant answer.
        measures={} if seconds or any(reply.text for reply in replies) else {"untimed": "1"},
        note=answer.fault or found,
        printed=found,
        output=answer.as_output(),
        judgements={checks.DIMENSION: (value, checks.SCORER)},
    )


def answer_of(replies: Sequence[Reply]) -> AssistantAnswer:
    return AssistantAnswer.of_turns(list(map(_turn, replies)))


def _turn(reply: Reply) -> AssistantAnswer:
    fields = reply.fields
    answer = AssistantAnswer(
        reply=storable(reply.text, _LONGEST_REPLY),
        rejected=fields.get("rejected"),
        fault=_name(fields["fault"]) if "fault" in fields else None,
    )
    if "intents" in fields:
        answer.intents = list(map(_name, fields["intents"]))
    if "candidates" in fields:
        answer.candidates = list(map(_name, fields["candidates"]))
    if "slots" in fields:
        slots = fields["slots"].items()
        answer.slots = {_name(name): storable(value, _LONGEST_REPLY // 2) for name, value in slots}
    if "action" in fields:
        answer.action = _name(fields["action"])
    return answer


def _name(text: str) -> str:
    return storable(text, _LONGEST_NAME)
