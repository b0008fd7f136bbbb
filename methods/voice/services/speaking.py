"""One spoken attempt on a head unit, after its share of the watch for false wake-ups."""

import math
from dataclasses import replace
from decimal import Decimal

from common.errors import gettext as _
from devices.adapters.acoustic import AcousticDevice
from devices.adapters.contract import Finish, Job, UnfitCase, Watcher
from devices.speech.bench import conversation
from devices.speech.bench.conversation import Conversation
from devices.speech.bench.exchange import Heard
from evaluations.packs.noises import Scene
from methods.voice.rules import checks
from methods.voice.rules.checks import AssistantAnswer
from methods.voice.rules.schema import IDLE, NOISE, VoiceCase
from scoring.automatic import storable

# How long words that are to be ignored must go unanswered.
_SILENT_SECONDS = 10
_LONGEST_ANSWER = 120
_LONGEST_REPLY = 2000
# The watch is kept in stretches, each of which starts with speech that lacks the wake word.
_STRETCH_SECONDS = 30


def run_attempt(device: AcousticDevice, job: Job, watcher: Watcher) -> Finish:
    case = job.case
    if any(turn not in job.clips for turn in case.turns):
        raise UnfitCase(_("The plan has no clip of this case for this speaker."))
    talk = Conversation(device.setup, Scene.named(job.labels.get(NOISE, "")), job, watcher)
    device.rest(watcher)
    if seconds := float(job.labels.get(IDLE, 0)):
        _watch(device, talk, job, seconds, watcher)
    turns: list[tuple[Heard, str]] = []
    for number, turn in enumerate(case.turns, 1):
        expected = (
            [case] if number == len(case.turns) else [e for e in case.earlier if e.turn == number]
        )
        ignored = any(each.reject for each in expected)
        patience = min(_SILENT_SECONDS, job.time_limit) if ignored else job.time_limit
        # A dialogue goes on without the wake word.
        wake = None if turns else conversation.wake_clip(job, turn)
        with talk.exchange(job.clips[turn]) as exchange:
            talk.speak(exchange, job.clips[turn], wake)
            turns.append((exchange.listen(patience, patience + _LONGEST_ANSWER), turn))
    # Afterwards, because a slow recogniser would let the dialogue lapse.
    texts = [
        storable(talk.keep(f"turn-{number}", turn, heard), _LONGEST_REPLY)
        for number, (heard, turn) in enumerate(turns, 1)
    ]
    if picture := device.photograph():
        watcher.picture(picture)
        talk.evidence.append(("camera.png", picture))
    first, last = turns[0][0], turns[-1][0]
    answer = _answer(case, texts, answered=bool(last.answer), awake=first.woke is not False)
    value = checks.check(case, answer)
    times = [time for heard, _turn in turns if (time := heard.response_seconds) is not None]
    outcome = checks.outcome(value)
    found = _("No answer was heard.") if outcome == "fail" else ""
    if case.reject and first.woke is False:
        # Silence is all that it owes such words, so this does not show that it slept on.
        talk.measures.pop("woke")
    return Finish(
        outcome=outcome,
        seconds=Decimal(f"{max([0, *times]):.3f}"),
        measures=talk.measures if times else {**talk.measures, "untimed": "1"},
        note=found,
        printed=found,
        output=answer.as_output(),
        evidence=talk.evidence,
        judgements={checks.DIMENSION: (value, checks.SCORER)},
    )


def _answer(case: VoiceCase, texts: list[str], *, answered: bool, awake: bool) -> AssistantAnswer:
    *earlier, last = texts
    if not answered:
        # A device that never woke has not rejected anything.
        rejected = True if awake or not case.reject else None
        silent = AssistantAnswer(reply="", rejected=rejected, earlier=earlier or None)
        # So that the check knows the earlier replies for transcripts.
        return replace(silent, transcript="") if case.earlier else silent
    heard = AssistantAnswer(transcript=last, earlier=earlier or None)
    # The machine check sees a transcript only where it passes. Any other is for people to judge.
    trusted = replace(heard, reply=last)
    return trusted if checks.outcome(checks.check(case, trusted)) == "pass" else heard


def _watch(
    device: AcousticDevice, talk: Conversation, job: Job, seconds: float, watcher: Watcher
) -> None:
    """Any sound of the device's is a false wake-up. It ends the stretch, and is kept."""
    words, watched, wakes = job.case.turns[0], 0.0, 0
    # Without a wake word to leave out, an answer to the words would be no false wake-up.
    speaks = bool(job.wake_word) and not conversation.has_wake_word(job, words)
    while (left := math.ceil(seconds - watched)) > 0:
        with talk.exchange(job.clips[words]) as exchange:
            began = exchange.now
            if speaks:
                talk.speak(exchange, job.clips[words], None)
            # A device that took the words for a request needs time to show it.
            until = max(began + min(left, _STRETCH_SECONDS), exchange.end + 3 * speaks)
            woke_at = exchange.watch(until)
            watched += max((woke_at or until) - began, 0.1)
            if woke_at:
                wakes += 1
                talk.add_sound(f"false-wake-{wakes}", exchange.listen(1, _LONGEST_ANSWER).recording)
        if woke_at:
            device.rest(watcher)
    talk.measures |= {"false_wakes": str(wakes), "watched_seconds": f"{watched:.1f}"}
