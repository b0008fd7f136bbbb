"""A device with no connection at all, reached only by loudspeaker, microphone and camera."""

import time
from decimal import Decimal

from common.caching import cached_property
from common.errors import gettext as _
from devices.adapters import by_hand
from devices.adapters.by_hand import Need
from devices.adapters.contract import (
    NETWORK_SWITCHED,
    Adapter,
    DeviceError,
    Finish,
    Job,
    NeedsHands,
    Question,
    Screen,
    UnfitCase,
    Watcher,
)
from devices.adapters.phones import confirming, questions
from devices.adapters.phones.preparation import OFFLINE_SIDE
from devices.adapters.phones.replies import is_among, is_heard, search
from devices.adapters.phones.waiting import polls
from devices.speech.bench import camera, conversation, hardware, ocr
from devices.speech.bench.conversation import Conversation
from devices.speech.bench.setup import Setup
from evaluations.outline import CaseOutline
from evaluations.packs import script
from evaluations.packs.noises import Scene


class AcousticDevice(Adapter):
    # It has no address.
    schemes = ()

    @cached_property
    def setup(self) -> Setup:
        if not self.connection.sound:
            raise DeviceError(_("Choose its loudspeaker and microphone, under “Sound and camera”."))
        return Setup.model_validate(self.connection.sound)

    @classmethod
    def takes(cls, case: CaseOutline) -> bool:
        return "speaker" in case.labels

    def check(self) -> str:
        return conversation.check(self.setup)

    def is_simulated(self) -> bool:
        return hardware.is_virtual(self.setup.microphone)

    def screen(self) -> Screen | None:
        picture = self.photograph()
        return Screen(picture=picture, tree="<hierarchy/>") if picture else None

    def photograph(self) -> bytes:
        """Empty without a camera."""
        return b"" if self.setup.camera is None else camera.photograph(self.setup.camera)

    def prepare(self, side: str, watcher: Watcher) -> list[str]:
        checked = conversation.prepare(self.setup, watcher)
        self.photograph()
        if not side:
            return checked
        network = questions.GO_OFFLINE if side == OFFLINE_SIDE else questions.GO_ONLINE
        raise NeedsHands(network, checked)

    def rest(self, watcher: Watcher) -> None:
        """Until the last conversation has lapsed, and the device needs its wake word again."""
        _pause(self.setup.rest_seconds, watcher)

    def run(self, job: Job, watcher: Watcher) -> Finish | Question:
        if not job.script:
            raise DeviceError(_("The case has no script. Test it at the bench."))
        if job.source:
            raise UnfitCase(_("A text sample needs its exact output. Test it at the bench."))
        return _Attempt(self, job, watcher).run()


class _Attempt:
    def __init__(self, device: AcousticDevice, job: Job, watcher: Watcher) -> None:
        self._device, self._job, self._watcher = device, job, watcher
        self._talk = Conversation(device.setup, Scene.named(device.setup.scene), job, watcher)
        self._spent: float = job.memory.get("spent", 0.0)
        self._doubts: list[int] = list(job.memory.get("doubts", ()))
        # The transcript of the last reply. None if it followed a person's input, and went unheard.
        self._reply: str | None = job.memory.get("reply")
        # What the camera read before the last input.
        self._before: list[str] = job.memory.get("before", [])

    def run(self) -> Finish | Question:
        result: Finish | Question | None = None
        for position in range(self._job.position, len(self._job.script)):
            self._watcher.step(position)
            if need := self._do(position):
                memory = {"spent": self._spent, "doubts": self._doubts, "reply": self._reply}
                result = Question(
                    kind=need[0],
                    text=need[1],
                    resume_at=position + 1,
                    seconds=Decimal(0),
                    memory={**memory, "before": self._before, "sound": self._talk.measures},
                )
                break
        if result is None:
            result = Finish(outcome="pass", seconds=Decimal(0))
            if self._doubts:
                result.outcome, result.note = "unjudged", conversation.doubted(self._doubts)
        # The sound alone never fails a case, and so neither does its length.
        result.seconds = Decimal(f"{min(self._spent, self._job.time_limit):.3f}")
        result.output, result.evidence = self._reply or "", self._talk.evidence
        result.measures = {**self._talk.measures, "network": "vouched"}
        if self._doubts:
            result.measures["doubts"] = self._doubts
        if any(getattr(step, "name", "") in ("wifi", "airplane") for step in self._job.script):
            result.measures[NETWORK_SWITCHED] = True
        return result

    def _do(self, position: int) -> Need | None:
        step, reply = self._job.script[position], self._reply
        sees = reply is not None and self._device.setup.camera is not None
        match step:
            case script.Open() if self._is_woken_after(position):
                self._reply = None
                self._device.rest(self._watcher)
            case script.Speak() if confirming.agrees_to_pay(reply or "", step.text):
                self._reply = None
                return "ask", questions.ANSWER_YOURSELF
            case script.Speak() if sound := self._sound_of(step):
                self._speak(step, sound, position)
            case script.Pause():
                _pause(step.seconds, self._watcher)
            case script.CheckReply() if reply is not None:
                self._expect(
                    position, is_heard(step, reply) or is_heard(step, self._read(position))
                )
            case script.Tells() if reply is not None:
                told = reply + "\n" + self._read(position)
                self._expect(position, bool(told.strip()) and search(step.pattern, told))
            case script.CheckElement() if sees:
                self._expect(position, is_among(step.text, self._read(position)))
            case script.Person(do="judge") | script.CheckApp() if sees:
                self._keep(position)
                self._doubts.append(position + 1)
            case _:
                need = by_hand.question(step)
                # What a person does may be a new request, whose answer goes unheard.
                if need and need[0] == "ask":
                    self._reply = None
                elif need:
                    self._keep(position)
                return need
        return None

    def _expect(self, position: int, found: bool) -> None:
        if not found:
            self._doubts.append(position + 1)

    def _sound_of(self, step: script.Speak) -> bytes | None:
        return self._job.files.get(step.file) if step.file else self._job.clips.get(step.text)

    def _is_woken_after(self, position: int) -> bool:
        """Whether the next input is spoken with the wake word, which opens the assistant."""
        for step in self._job.script[position + 1 :]:
            if isinstance(step, script.Speak):
                return bool(self._job.wake_word)
            if isinstance(step, script.Type | script.Push):
                return False
        return False

    def _speak(self, step: script.Speak, sound: bytes, position: int) -> None:
        job = self._job
        wake = None if step.file else conversation.wake_clip(job, step.text)
        picture = self._device.photograph()
        self._before = ocr.read(picture) if picture else []
        left = job.time_limit - self._spent
        with self._talk.exchange(sound) as exchange:
            self._talk.speak(exchange, sound, wake)
            began = time.monotonic()
            heard = exchange.listen(min(self._device.setup.answer_seconds, left), left)
        self._spent += (
            heard.answer[1] - heard.utterance_end if heard.answer else time.monotonic() - began
        )
        if self._spent >= job.time_limit:
            self._doubts.append(position + 1)
        self._reply = self._talk.keep(f"step-{position + 1}", step.text, heard)

    def _keep(self, position: int) -> bytes:
        if picture := self._device.photograph():
            self._watcher.picture(picture)
            self._talk.evidence.append((f"camera-step-{position + 1}.png", picture))
        return picture

    def _read(self, position: int) -> str:
        """What has appeared on the screen since the last input."""
        picture = self._keep(position)
        said = [step.text for step in self._job.script if isinstance(step, script.Speak)]
        return "\n".join(ocr.new_lines(ocr.read(picture), self._before, said)) if picture else ""


def _pause(seconds: float, watcher: Watcher) -> None:
    for _poll in polls(seconds, 0.1, watcher):
        pass
