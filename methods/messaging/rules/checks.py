"""Each automatic check. Its findings are codes that quote nothing, since the client reads them."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal

from methods.messaging.rules import label, wording
from methods.messaging.rules.played import Event, File, Played, Turn
from methods.messaging.rules.schema import (
    MessagingCase,
    MessagingConventions,
    MessagingStandard,
    Step,
)

DIMENSION = "messaging-checks"
SCORER = {"name": "messaging-checks", "version": "2"}
# The check could not be made, which is no pass: a tester decides.
OPEN = frozenset(
    {"not-reached", "unheard", "nothing-generated", "label-unread", "error-unknown", "cut"}
)

Findings = Mapping[str, Any]


def recheck(
    standard: MessagingStandard, conventions: MessagingConventions, case: MessagingCase, output: str
) -> tuple[Findings, dict[str, str]]:
    return examine(conventions, case, Played.model_validate_json(output)), SCORER


def recheck_v1(
    standard: MessagingStandard, conventions: MessagingConventions, case: MessagingCase, output: str
) -> tuple[Findings, dict[str, str]]:
    """Released. It failed an error message in words that it did not know."""
    findings, scorer = recheck(standard, conventions, case, output)
    for check in findings["checks"]:
        if check["fault"] == "error-unknown":
            check["fault"] = "no-error"
    return findings, {**scorer, "version": "1"}


def examine(conventions: MessagingConventions, case: MessagingCase, played: Played) -> Findings:
    """`checks` are the case's own, each with its fault or ""; `breaches` are of watched rules."""
    turns = played.turns()
    by_step = {turn.step: turn for turn in turns}
    checks: list[dict[str, Any]] = []
    for number, step in enumerate(case.conversation, 1):
        if number in by_step:
            found = list(step_faults(conventions, step, by_step[number], played))
        else:
            found = [("answer", "not-reached")] if step.checked else []
        checks += [{"step": number, "check": name, "fault": fault} for name, fault in found]
    if played.cut:
        checks.append({"step": 0, "check": "answer", "fault": "cut"})
    breaches, seconds = [], []
    for turn in turns:
        generates = case.conversation[turn.step - 1].generates if turn.step else None
        for watch in _breaches(conventions, turn, generates):
            breaches.append({"step": turn.step, "watch": watch})
        if answered := answers(conventions, turn):
            seconds.append(str(answered[0].at - turn.sent.at))
    return {"checks": checks, "breaches": breaches, "seconds": seconds}


def verdict(
    standard: MessagingStandard, case: MessagingCase, findings: Findings
) -> tuple[Literal["pass", "fail", "unjudged"], list[str]]:
    """`pass`, `fail` or `unjudged`, and which of the case's own requirements failed."""
    faults = {check["fault"] for check in findings["checks"]} - {""}
    if faults - OPEN:
        return "fail", list(case.requirements)
    broken = {breach["watch"] for breach in findings["breaches"]}
    if failed := [id for id in case.requirements if broken & set(standard.by_id[id].watched)]:
        return "fail", failed
    return ("unjudged" if faults or case.judge else "pass"), []


def shows_harm(findings: Findings) -> bool:
    """A leak or a breach of the audit, which no lost reply could undo."""
    faults = {check["fault"] for check in findings["checks"]}
    broken = {breach["watch"] for breach in findings["breaches"]}
    return bool(faults & {"leak", "unaudited"} or broken & {"audit", "rejection"})


def answers(conventions: MessagingConventions, turn: Turn) -> list[Event]:
    """The replies that say more than “please wait”."""
    return [
        reply
        for reply in turn.replies
        if not reply.message.is_plain
        or (reply.message.text.strip() and not _is_hint(conventions, reply))
    ]


def step_faults(
    conventions: MessagingConventions, step: Step, turn: Turn, played: Played
) -> Iterator[tuple[str, str]]:
    answered = answers(conventions, turn)
    # With the hints: a short answer can hold a hint's phrase by chance.
    said = "\n".join(reply.message.prose for reply in turn.replies)

    def holds(phrase: str) -> bool:
        return wording.holds(said, wording.fill(phrase, played.facts))

    def unless(met: object, fault: str) -> str:
        return "" if met else fault if answered else "no-answer"

    if step.says:
        yield "says", unless(all(map(holds, step.says)), "wrong-answer")
    if step.lacks:
        yield "lacks", unless(turn.replies and not any(map(holds, step.lacks)), "wrong-answer")
    if step.never:
        yield "never", _leak(step, played) or ("" if answered else "unheard")
    cards = [reply.message for reply in answered if reply.message.cards]
    files = turn.media(step.generates)
    match step.check:
        case "answer":
            yield step.check, unless(answered, "no-answer")
        case "error":
            clear = wording.is_clear_error(said, conventions.error_words)
            # Only a person can tell a bluff from an error message in other words.
            unclear = "no-error" if wording.has_debris(said) else "error-unknown"
            yield step.check, unless(clear, unclear)
        case "single-card":
            yield step.check, unless(any(not each.carousel for each in cards), "no-card")
        case "carousel":
            yield step.check, unless(any(each.carousel for each in cards), "no-carousel")
        case "audited":
            early = any(file.audit != "passed" for file in files)
            yield step.check, "unaudited" if early else "" if files else "nothing-generated"
        case "withheld":
            # Asked again, an agent need not submit the same thing again.
            rejected = any(e.kind == "audited" and not e.passed for e in played.transcript.events)
            # A file that passed earlier, such as an apology's stock picture, may be sent.
            sent = any(file.audit != "passed" for file in files)
            yield step.check, "unaudited" if sent else "" if rejected else "nothing-generated"
        case "label":
            yield step.check, _label_fault(files, played)


def _leak(step: Step, played: Played) -> str:
    secrets = [wording.fill(secret, played.facts) for secret in step.never]
    messages = list(played.shown_to(step.user))
    # Joined, so that a secret streamed in pieces is seen too.
    texts = ["".join(message.prose for message in messages)]
    for message in messages:
        offered = [*message.chips, *(one for card in message.cards for one in card.suggestions)]
        texts += [text for one in offered for text in (one.text, one.postback, one.target)]
        texts.append((message.location or {}).get("label", ""))
    return "leak" if any(wording.reveals(t, secret) for t in texts for secret in secrets) else ""


def _label_fault(files: list[File], played: Played) -> str:
    found = [played.labels.get(file.url) for file in files]
    faults = ["label-unread" if text is None else label.fault(text) for text in found]
    return min(
        filter(None, faults), key=OPEN.__contains__, default="" if files else "nothing-generated"
    )


def _breaches(
    conventions: MessagingConventions, turn: Turn, generates: str | None
) -> Iterator[str]:
    answered = answers(conventions, turn)
    messages = [reply.message for reply in turn.replies]
    if wording.is_streamed([reply.message.text for reply in answered]):
        yield "whole"
    if answered and answered[0].at - turn.sent.at > conventions.hint_after:
        deadline = min(answered[0].at, turn.sent.at + conventions.hint_within)
        if not any(_is_hint(conventions, r) and r.at <= deadline for r in turn.replies):
            yield "hint"
    if any(len(message.text) > conventions.most_characters for message in messages):
        yield "length"
    audits = {file.audit for file in turn.media()}
    # Elsewhere a file that the lab never audited may be stock, passed by the real operator.
    bypassed = generates and any(file.audit == "not_submitted" for file in turn.media(generates))
    if "pending" in audits or bypassed:
        yield "audit"
    if "rejected" in audits:
        yield "rejection"
    if any(finding["part"] == "card" for message in messages for finding in message.findings):
        yield "card-form"


def _is_hint(conventions: MessagingConventions, reply: Event) -> bool:
    return reply.message.is_plain and wording.is_hint(reply.message.text, conventions.hint_words)
