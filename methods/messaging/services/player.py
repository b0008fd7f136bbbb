"""Plays a case's conversation on a line, and has the transcript checked.

An attempt's output is JSON with the `transcript`, and what `methods.messaging.rules.played`
lists. The line's owner adds the evidence.
"""

import json
import math
import random
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any

from common.errors import joined
from devices.adapters.contract import Finish, Job, Watcher
from methods.messaging import check_labels
from methods.messaging.adapters.maap.messages import Audit, Location, Suggestion, UserMessage
from methods.messaging.operator.line import MailboxLine
from methods.messaging.rules import checks, label, wording
from methods.messaging.rules.played import Played, Turn
from methods.messaging.rules.schema import Fact, MessagingCase, MessagingConventions, Step

_GREETING = "你好"
# Under what an ending keeps.
_MOST_OUTPUT = 450_000
_MOST_TEXT = 10_000
_BEAT = Decimal(1)


def play(job: Job, line: MailboxLine, watcher: Watcher) -> Finish:
    """`job` needs `case`, `standard`, `conventions` and `files`; `attempt` varies the facts."""
    player = _Player(job, line, watcher)
    player.converse()
    # A lost reply could have been the answer or a leak, so no verdict stands without it.
    line.catch_up()
    seconds, output = line.now(), player.output()
    findings, scorer = checks.recheck(job.standard, job.conventions, job.case, output)
    outcome, failed = checks.verdict(job.standard, job.case, findings)
    said = joined(*check_labels.sentences(findings))
    times = [Decimal(each) for each in findings["seconds"]]
    return Finish(
        outcome=outcome,
        seconds=seconds,
        note=said,
        printed=said,
        output=output,
        failed=failed,
        measures={"slowest_answer": max(times)} if times else {},
        judgements={checks.DIMENSION: (findings, scorer)},
    )


def draw(facts: Mapping[str, Fact], seed: str) -> dict[str, str]:
    chance, drawn = random.Random(seed), dict[str, str]()
    for name, fact in facts.items():
        if fact.one_of:
            drawn[name] = chance.choice(fact.one_of)
        elif fact.between:
            drawn[name] = str(chance.randint(*fact.between))
        else:
            numbers = [int(drawn[other]) for other in fact.sum or fact.product]
            drawn[name] = str(sum(numbers) if fact.sum else math.prod(numbers))
    return drawn


class _Player:
    def __init__(self, job: Job, line: MailboxLine, watcher: Watcher) -> None:
        self.job, self.line, self.watcher = job, line, watcher
        self.case: MessagingCase = job.case
        self.rules: MessagingConventions = job.conventions
        self.facts = draw(self.case.draw, f"{job.seed} {job.run} {job.attempt}")
        self.steps: dict[str, int] = {}
        self.labels: dict[str, str | None] = {}
        self.awake: set[str] = set()

    def converse(self) -> None:
        audited = any(step.audit != "approve" for step in self.case.conversation)
        if audited:
            self.line.set_audit(Audit())
        for number, step in enumerate(self.case.conversation, 1):
            self.watcher.step(number - 1)
            if step.pause:
                self.pause(step.pause * self.rules.pause_seconds)
            elif step.later_session:
                self.pause(self.rules.session_gap)
                self.line.new_session(step.user)
                self.awake.discard(step.user)
            else:
                if audited:
                    self.line.set_audit(self.audit(step))
                if not self.take(number, step):
                    return

    def take(self, number: int, step: Step) -> bool:
        """Whether the conversation can go on."""
        if step.user not in self.awake and not step.wake and self.rules.waking != "chatbot":
            waking = self.line.send(self.waking(), step.user)
            self.listen(waking.id, Step(wake=True), self.rules.patience_seconds)
        self.awake.add(step.user)
        message = self.message(step)
        if message is None or self.line.now() > self.job.time_limit:
            return False
        sent = self.line.send(message, step.user)
        self.steps[sent.id] = number
        turn = self.listen(sent.id, step, self.rules.reply_seconds)
        return bool(turn.replies) or not step.checked

    def audit(self, step: Step) -> Audit:
        if step.audit == "reject":
            return Audit(verdict="reject")
        return Audit(delay=self.rules.audit_delay if step.audit == "delay" else Decimal(0))

    def waking(self) -> UserMessage:
        words = self.rules.wake_words or _GREETING
        if self.rules.waking == "suggestion":
            chip = Suggestion(text=words, postback=self.rules.wake_postback or words)
            return UserMessage(tap=chip)
        return UserMessage(text=words)

    def message(self, step: Step) -> UserMessage | None:
        if step.text:
            return UserMessage(text=wording.fill(step.text, self.facts))
        if step.file:
            return UserMessage(file=self.line.attach(step.file, self.job.files[step.file]))
        if step.location:
            return UserMessage(location=Location(**step.location.model_dump()))
        if not step.tap:
            return self.waking()
        offers = (reply.message.suggestions for reply in self.line.transcript().replies(step.user))
        latest = next((each for each in reversed(list(offers)) if each), [])
        chips = [chip for chip in latest if chip.kind == "reply"]
        return UserMessage(tap=chips[step.tap - 1]) if len(chips) >= step.tap else None

    def listen(self, sent: str, step: Step, longest: Decimal) -> Turn:
        """Until the answer is complete and the agent has fallen quiet, or the time is up."""
        last = self.line.now()
        deadline = last + longest
        while True:
            played = Played.model_validate(self.record())
            turn = next(turn for turn in played.turns() if turn.sent.id == sent)
            silence = self.silence_needed(step, turn, played)
            end = deadline if silence is None else min(deadline, last + silence)
            if not self.wait_until(end, lambda kind: kind != "reported"):
                return turn
            last = self.line.now()

    def silence_needed(self, step: Step, turn: Turn, played: Played) -> Decimal | None:
        """How long nothing more must come before the turn is over. None while more is due."""
        rules = self.rules
        if step.generates and not turn.media(step.generates):
            # An agent may apologise for a rejection, and then send the file all the same.
            rejected = any(not audit.passed for audit in turn.audits)
            return rules.patience_seconds if rejected else None
        faults = {fault for _check, fault in checks.step_faults(rules, step, turn, played)}
        # A hint in words that the lab does not know looks like a wrong answer, for a while.
        faults -= {"", "label-unread"}
        if checks.answers(rules, turn) or (turn.replies and step.says and not faults):
            return rules.patience_seconds if faults else rules.quiet_seconds
        return None

    def pause(self, seconds: Decimal) -> None:
        self.wait_until(self.line.now() + seconds, lambda kind: False)

    def wait_until(self, end: Decimal, matters: Callable[[str], bool]) -> bool:
        """Whether an event that matters came first."""
        while (left := end - self.line.now()) > 0:
            self.watcher.alive()
            if any(matters(event.kind) for event in self.line.wait(min(left, _BEAT))):
                return True
        return False

    def record(self) -> dict[str, Any]:
        transcript = self.line.transcript().model_dump(mode="json", exclude_none=True)
        about = {"format": 1, "facts": self.facts, "steps": self.steps, "labels": self.labels}
        return {**about, "transcript": transcript}

    def output(self) -> str:
        if any(step.generates for step in self.case.conversation):
            for reply in self.line.transcript().replies():
                for media in reply.message.media:
                    if media.url not in self.labels:
                        data = self.line.read(media)
                        self.labels[media.url] = None if data is None else label.read(data)
        record = self.record()
        events = record["transcript"]["events"]
        for event in events:
            if event["kind"] == "received":
                event["message"]["text"] = event["message"]["text"][:_MOST_TEXT]
        while len(text := json.dumps(record, ensure_ascii=False)) > _MOST_OUTPUT:
            del events[len(events) // 2 :]
            record |= {"cut": True, "labels": {}}
        # What is checked must be what a database can keep: no half of a surrogate pair.
        return text.encode(errors="replace").decode()
