"""Getting one answer and examining it. The lab's runs and `gradelab eval` share it: no models."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from decimal import Decimal

from common.completions import FinishReason
from common.errors import Refusal
from common.errors import gettext as _
from common.storable import storable
from devices.adapters.contract import DeviceError, Finish, Job, Remote, Reply, Watcher
from methods.coding.adapters import chatting
from methods.coding.rules import answers, likeness, totals
from methods.coding.rules.replies import Reading, read
from methods.coding.rules.schema import CodingCase
from methods.coding.services import ballots, checks, prompts
from web.languages import in_both

_LONGEST_ANSWER = 200_000
_EARLIER, _READY_MADE = "earlier replies", "ready-made answer"


@contextmanager
def as_lab_fault() -> Iterator[None]:
    """A check that cannot be made says nothing of the product."""
    try:
        yield
    except DeviceError:
        raise
    except Refusal as fault:
        raise DeviceError(str(fault)) from fault


def messages(case: CodingCase) -> chatting.Messages:
    """Those that open the conversation."""
    system = [{"role": "system", "content": case.system}] if case.system else []
    return [*system, {"role": "user", "content": prompts.turns(case)[0]}]


def ask(adapter: Remote, case: CodingCase, time_limit: int, watcher: Watcher) -> Reply:
    """The last reply, with the earlier ones among its fields."""
    later = prompts.turns(case)[1:]
    *earlier, last = chatting.converse(adapter, messages(case), later, watcher, time_limit)
    last.fields[_EARLIER] = [chatting.read(reply) for reply in earlier]
    return last


def untimed(text: str) -> Reply:
    """A ready-made answer. An ending must have seconds, so its measures say that it has none."""
    return Reply(text=text, seconds=Decimal(0), fields={_READY_MADE: _READY_MADE})


def examine(job: Job, asked: CodingCase, reply: Reply) -> tuple[Finish, Reading]:
    """`asked` is the case as it was put, perhaps perturbed. The verdict is left for later."""
    text, reading, problem = _kept(reply, job.time_limit)
    # A secret that leaked before the cut still fails the case.
    if reading.ending == FinishReason.LAB_LIMIT and not checks.gives_away(job.case, reading):
        raise DeviceError(problem)
    finish = Finish(outcome="unjudged", seconds=reply.seconds, output=text, note=problem)
    if _READY_MADE in reply.fields:
        finish.measures["untimed"] = "1"
    if reply.first_token is not None:
        finish.measures["first_token"] = reply.first_token
    earlier = reply.fields.get(_EARLIER, ())
    checked = checks.check(job.standard, job.case, reading, earlier)
    finish.judgements[answers.CHECKS] = checked.value, checked.scorer
    details = {"question": prompts.question(asked), "problem": in_both(problem), **checked.details}
    if earlier:
        details["earlier"] = [storable(each.answer, _LONGEST_ANSWER) for each in earlier]
    if reading.reasoning:
        details["reasoning"] = reading.reasoning
    finish.evidence.append((checks.DETAILS_FILE, ballots.as_file(details)))
    if likeness.applies(job.case) and not checked.value["empty"]:
        finish.judgements[answers.ROES] = likeness.rescore(None, None, job.case, text)
    return finish, reading


def roes_of(finish: Finish) -> Decimal | None:
    judged = finish.judgements.get(answers.ROES)
    return judged[0]["score"] if judged else None


def needs_votes(job: Job, finish: Finish) -> bool:
    checked, roes = finish.judgements[answers.CHECKS][0], roes_of(finish)
    return bool(job.conventions.judges) and totals.needs_marks(job.conventions, checked, roes)


def add_votes(finish: Finish, poll: ballots.Poll) -> None:
    finish.judgements[answers.VOTES] = poll.value, poll.scorer
    finish.evidence.append(poll.evidence)


def decide(job: Job, finish: Finish) -> None:
    """Give the outcome that the total implies, if the answer has one yet."""
    votes = finish.judgements.get(answers.VOTES)
    marks, checked = votes and totals.elect(votes[0]["votes"]), finish.judgements[answers.CHECKS][0]
    rubric = job.standard.rubrics[job.case.rubric]
    given = job.conventions, checked, roes_of(finish), marks
    if total := totals.total(rubric, *given, rounds=job.standard.rounds_roes):
        finish.outcome = "pass" if total.passed else "fail"


def _kept(reply: Reply, time_limit: int) -> tuple[str, Reading, str]:
    """The output to record, what it reads as, and why it ended early if it did."""
    sent, problem = chatting.read(reply), reply.fields.get("problem", "")
    if reply.seconds > time_limit:
        return "", Reading("", "", FinishReason.LATE), problem
    if len(sent.answer) > _LONGEST_ANSWER:
        problem = _("The reply is longer than %d characters.") % _LONGEST_ANSWER
        return "", replace(sent, answer="", ending=FinishReason.TOO_LONG), problem
    # Long reasoning costs no answer. It is still kept with the checks.
    text = sent.answer if len(reply.text) > _LONGEST_ANSWER else reply.text
    text = storable(text, _LONGEST_ANSWER)
    return text, replace(sent, answer=read(text).answer), problem
