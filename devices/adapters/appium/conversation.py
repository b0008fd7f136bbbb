"""Typing a dialogue into a head unit's assistant, whose screen shows only the words of a reply."""

from collections.abc import Sequence
from decimal import Decimal

from devices.adapters.appium.assistant import Assistant, Failed, Interrupted
from devices.adapters.appium.waiting import polls
from devices.adapters.contract import Outage, Reply

# How long an assistant that shows nothing is given, before it counts as having ignored the words.
SILENT_SECONDS = 10.0
_LONGEST_SECONDS = 120


def ask(assistant: Assistant, turns: Sequence[str]) -> list[Reply]:
    replies: list[Reply] = []
    try:
        assistant.dismiss_popups()
        assistant.open()
        for turn in turns:
            assistant.type(turn)
            replies.append(_await_reply(assistant))
    except Failed as failure:
        replies.append(Reply(text="", seconds=Decimal(0), fields={"fault": str(failure)}))
    except Interrupted as event:
        raise Outage(str(event), event.cause) from None
    return replies


def _await_reply(assistant: Assistant) -> Reply:
    reply, profile = assistant.reply, assistant.profile
    assert reply, "typing starts a reply"
    for _poll in polls(_LONGEST_SECONDS, profile.poll_seconds, assistant.watcher):
        assistant.look()
        if reply.has_finished(profile.quiet_seconds, may_leave=True):
            break
        waited = reply.seen.earliest - reply.submitted.latest
        if waited > SILENT_SECONDS and not (reply.text or reply.busy):
            return Reply(text="", seconds=Decimal(0), fields={"rejected": True})
    seconds = (reply.ended() or reply.seen.latest) - reply.submitted.middle
    return Reply(text=reply.text, seconds=Decimal(f"{seconds:.3f}"))
