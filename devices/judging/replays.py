"""An attempt's evidence on one timeline, with the questions that its run left open."""

import re
import wave
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from audit import files
from common.caching import cached_property
from devices.adapters import check_questions, timeline
from devices.adapters.timeline import Event
from devices.status import describe
from evaluations import voicing
from evaluations.hooks import method_of
from evaluations.models import Clip
from evaluations.packs import script
from evaluations.packs.parts import Text
from scoring.deferred import DOUBTS
from scoring.models import Attempt, Evidence

_INPUTS = ("type", "speak")


@dataclass(frozen=True)
class OpenQuestion:
    step: int
    text: Text
    at: float
    # When the input that it is about began.
    since: float
    picture: Evidence | None


@dataclass(frozen=True)
class Track:
    """A still, a screen recording or a sound: the bench's recording, or else the clip played."""

    at: float
    file: Evidence | Clip
    seconds: float = 0

    @property
    def route(self) -> str:
        return "clip" if isinstance(self.file, Clip) else "evidence"


@dataclass(frozen=True)
class Line:
    at: float
    step: int
    # `step`, `reply` or `transcript`.
    kind: str
    text: str


class Replay:
    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self._measures: dict[str, Any] = attempt.ending.measures
        self._files = {file.name: file for file in attempt.evidence.all() if not file.actor_id}
        script_of = method_of(attempt.run.commission.pack).running.script
        self._script = script_of(attempt.item.version.parsed) if script_of else ()

    @cached_property
    def questions(self) -> list[OpenQuestion]:
        given = self._measures.get(DOUBTS)
        numbers = {n for n in given if type(n) is int} if isinstance(given, list) else set()
        return [self._question(number) for number in sorted(numbers or {len(self._script)})]

    @cached_property
    def seconds(self) -> float:
        ends = (sound.at + sound.seconds for sound in self.sounds)
        return max([*ends, *(event.at for event in self._events), 0.1])

    @cached_property
    def stills(self) -> list[Track]:
        return self._tracks("still", "question")

    @cached_property
    def recordings(self) -> list[Track]:
        return self._tracks("recording")

    @cached_property
    def sounds(self) -> list[Track]:
        found = []
        for number, step in enumerate(self._script, 1):
            if recorded := self._recorded.get(number):
                file, seconds, utterance_end = recorded
                # The step ends with the utterance, and its recording goes on into the answer.
                at = self._end_of(number) - utterance_end if self._kept else self._start_of(number)
                found.append(Track(max(at, 0), file, seconds))
            elif isinstance(step, script.Speak) and (clip := self._clips.get(step.text)):
                found.append(Track(self._start_of(number), clip, float(clip.seconds)))
        return found

    @cached_property
    def lines(self) -> list[Line]:
        return sorted(self._lines(), key=lambda line: line.step)

    def _lines(self) -> Iterator[Line]:
        for event in self._events:
            if event.kind == "step" and (step := self._step(event.step)):
                yield Line(event.at, event.step, "step", describe(step))
                if heard := self._files.get(f"transcript-step-{event.step}.txt"):
                    text = files.read(heard.sha256).decode(errors="replace").strip()
                    yield Line(self._end_of(event.step), event.step, "transcript", text)
            elif event.kind == "reply":
                yield Line(event.at, event.step, "reply", event.reply)
        if not self._kept and (output := self.attempt.ending.output):
            yield Line(self.seconds, len(self._script), "reply", output)

    def _question(self, number: int) -> OpenQuestion:
        asked = next((e for e in self._events if e.kind == "question" and e.step == number), None)
        at = asked.at if asked else self._end_of(number)
        inputs = [n for n, step in enumerate(self._script[:number], 1) if step.do in _INPUTS]
        before = [still.file for still in self.stills if still.at <= at]
        picture = self._files.get(asked.file) if asked else next(reversed(before), None)
        text = asked and asked.question
        return OpenQuestion(
            step=number,
            text=text or check_questions.about(self._step(number)),
            at=at,
            since=self._start_of(inputs[-1]) if inputs else 0,
            picture=picture if isinstance(picture, Evidence) else None,
        )

    def _step(self, number: int) -> script.Step | None:
        return self._script[number - 1] if 0 < number <= len(self._script) else None

    def _start_of(self, number: int) -> float:
        return next((e.at for e in self._events if e.kind == "step" and e.step == number), 0)

    def _end_of(self, number: int) -> float:
        later = (e.at for e in self._events if e.kind == "step" and e.step > number)
        return next(later, self._events[-1].at)

    def _tracks(self, *kinds: str) -> list[Track]:
        named = (e for e in self._events if e.kind in kinds and e.file in self._files)
        return [Track(event.at, self._files[event.file]) for event in named]

    @cached_property
    def _events(self) -> list[Event]:
        return list(self._with_time_for_clips() if self._kept else self._end_to_end())

    def _with_time_for_clips(self) -> Iterator[Event]:
        """A practice phone is told a clip's text at once, and would answer before it had ended."""
        told = not self._recorded and all(event.kind != "recording" for event in self._kept)
        delay = earliest = 0.0
        for event in self._kept:
            delay = max(delay, earliest - event.at)
            yield event.model_copy(update={"at": event.at + delay})
            step = self._step(event.step) if told and event.kind == "step" else None
            if isinstance(step, script.Speak) and (clip := self._clips.get(step.text)):
                earliest = event.at + delay + float(clip.seconds)

    @cached_property
    def _kept(self) -> list[Event]:
        if file := self._files.get(timeline.FILE):
            with suppress(ValidationError):
                return timeline.Events.model_validate_json(files.read(file.sha256)).events
        return []

    def _end_to_end(self) -> Iterator[Event]:
        """For an adapter that keeps no timeline, the sounds follow each other."""
        at = 0.0
        for number in range(1, len(self._script) + 1):
            yield Event(kind="step", at=at, step=number)
            yield Event(kind="still", at=at, step=number, file=f"camera-step-{number}.png")
            at += self._recorded[number][1] if number in self._recorded else 0.1
        yield Event(kind="still", at=at, file="screen.png")

    @cached_property
    def _recorded(self) -> dict[int, tuple[Evidence, float, float]]:
        """By step: the bench's recording, its length, and where in it the utterance ends."""
        turns = self._measures.get("turns", ())
        ends = {turn["file"]: float(turn["utterance_end"]) for turn in turns}
        found = {}
        for name, file in self._files.items():
            if step := re.fullmatch(r"sound-step-(\d+)\.wav", name):
                with files.open_stored(file.sha256) as stored, suppress(wave.Error, EOFError):
                    sound = wave.open(stored)  # noqa: SIM115 - it closes with `stored`
                    seconds = sound.getnframes() / sound.getframerate()
                    found[int(step[1])] = file, seconds, ends.get(name, 0)
        return found

    @cached_property
    def _clips(self) -> dict[str, Clip]:
        return voicing.clips_for(self.attempt.run.plan, self.attempt.item, self.attempt.seq)
