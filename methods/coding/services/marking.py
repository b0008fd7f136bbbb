"""An answer's verdict: from the judges' votes, or from a person's marks, new or earlier."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any, cast

from django.core.files.base import ContentFile
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.authorisations import require_tester
from accounts.models import User
from audit import chains, files
from common import canonical
from common.errors import Refusal
from common.errors import gettext as _
from evaluations.commissions import OPEN_STAGES, changing
from methods.coding import labels as words
from methods.coding.rules import answers, grader, totals
from methods.coding.rules.answers import CodeAnswer
from methods.coding.rules.schema import CodingConventions, CodingStandard
from methods.coding.rules.totals import Marks, Total
from methods.coding.services import ballots
from scoring import bench, corrections, derived, first_verdicts
from scoring.graders.attempts import AttemptState
from scoring.history import Evaluation
from scoring.models import Attempt, CarryOver, Judgement
from web.languages import in_both

_SCORER = {"name": "total", "version": "1"}


def standard_of(evaluation: Evaluation) -> CodingStandard:
    return cast(CodingStandard, evaluation.standard)


def conventions_of(evaluation: Evaluation) -> CodingConventions:
    return cast(CodingConventions, evaluation.outline.conventions)


def works_of(attempt: Attempt) -> list[Evaluation]:
    """The builds on which the attempt counts: its own and those it was carried to, latest last."""
    latest = Evaluation.of(attempt.run.commission)
    carried = CarryOver.objects.filter(item=attempt.item_id, from_build=attempt.run.build)
    builds = {attempt.run.build, *carried.values_list("to_build", flat=True)}
    return [latest.on_build(build) for build in latest.builds() if build in builds]


def grade_of(evaluation: Evaluation) -> grader.CodingGrade:
    return cast(grader.CodingGrade, derived.grade(evaluation))


def answer_of(evaluation: Evaluation, attempt: Attempt) -> CodeAnswer:
    result = evaluation.result(attempt.item_id)
    judged = corrections.judged(result, attempt)
    return answers.read(standard_of(evaluation), conventions_of(evaluation), result, judged)


def labels() -> QuerySet[Judgement]:
    """People's own marks that are in force, oldest first."""
    given = Judgement.objects.filter(dimension="verdict", value__has_key="marks")
    standing = given.filter(
        Q(approval__approved=True) | Q(~Q(value__has_key="raises"), approval=None)
    )
    later = standing.filter(attempt=OuterRef("attempt"), seq__gt=OuterRef("seq"))
    return standing.filter(~Exists(later), inherited_from=None).order_by("recorded")


def auto_judge(change: chains.Change, evaluation: Evaluation, attempt: Attempt) -> None:
    """Give the verdict that the total implies. Without a total, the answer waits for a person."""
    answer = answer_of(evaluation, attempt)
    if answer.checks is None or attempt.judgements.filter(dimension="verdict").exists():
        return
    same = labels().filter(
        attempt__run__commission=evaluation.commission, value__answer=answer.checks["answer"]
    )
    if label := same.last():
        value = _verdict(evaluation, answer, totals.read_marks(label.value["marks"]))
        fields = {"judge_id": label.judge_id, "inherited_from": label}
        build = label.attempt.run.build
        note = in_both(_("Carried over from the same answer on build %s.") % build)
        change.add(corrections.following(attempt, "verdict", value=value, note=note, **fields))
    elif answer.total:
        value = {"outcome": _outcome(answer.total)}
        change.add(corrections.following(attempt, "verdict", value=value, scorer=_SCORER))


def mark(*, actor: User, attempt: Attempt, marks: Mapping[str, Decimal], reason: str = "") -> None:
    """A person's marks on every dimension. Those that raise a score wait for a reviewer."""
    require_tester(actor, attempt.run.commission.standard)
    with changing(attempt.run.commission, actor, "answer.marked", OPEN_STAGES) as change:
        *earlier, evaluation = works_of(attempt)
        answer = answer_of(evaluation, attempt)
        if not is_markable(evaluation, answer):
            raise Refusal(_("This answer cannot be marked now."))
        most = totals.most_mark(answer.rubric)
        if marks.keys() != answer.rubric.dimensions.keys() or not all(
            0 <= each <= most for each in marks.values()
        ):
            raise Refusal(_("Give each dimension a mark from 0 to %d.") % most)
        value, own = _verdict(evaluation, answer, marks), answer.label
        is_own = own is not None and own.judge == str(actor.id) and not own.inherited
        if is_own and answer.marks == marks and not reason:
            return
        if _favours(answer, marks, value["outcome"]):
            value["raises"] = True
        if answer.marks and answer.marks != marks and not reason:
            raise Refusal(_("Give a reason for the correction."))
        change.add(corrections.following(attempt, "verdict", value=value, judge=actor, note=reason))
        unmarked = first_verdicts.unjudged(evaluation, imported=True)
        twins = list(unmarked.filter(judgements__value__answer=value["answer"]))
        for twin in twins:
            auto_judge(change, evaluation, twin)
        for each in (*earlier, evaluation):
            each.refresh([answer.case.item, *(str(twin.item_id) for twin in twins)])


def is_markable(evaluation: Evaluation, answer: CodeAnswer) -> bool:
    """On an earlier build, only an answer that has no marks yet."""
    return (
        answer.checks is not None
        and (answer.waits_for_marks or evaluation.run == Evaluation.of(evaluation.commission).run)
        and answer.attempt is answers.counting_attempt(answer.result)
        and totals.needs_marks(conventions_of(evaluation), answer.checks, answer.roes)
        and not evaluation.pending_calls(answer.result)
    )


def record_votes(attempt: Attempt, poll: ballots.Poll) -> None:
    """A later poll's. It is dropped if a person or another poll has marked the answer since."""
    name, content = poll.evidence
    stored = files.store(ContentFile(content, name))
    with changing(attempt.run.commission, None, "answer.polled", OPEN_STAGES) as change:
        *earlier, evaluation = works_of(attempt)
        if not answer_of(evaluation, attempt).waits_for_marks:
            return
        fields = {"value": canonical.plain(poll.value), "scorer": poll.scorer}
        change.add(corrections.following(attempt, answers.VOTES, **fields))
        bench.attach(change, None, attempt, [stored])
        auto_judge(change, evaluation, attempt)
        for each in (*earlier, evaluation):
            each.refresh([str(attempt.item_id)])


def _verdict(evaluation: Evaluation, answer: CodeAnswer, marks: Marks) -> dict[str, Any]:
    assert answer.checks, "only a checked answer is marked"
    given = conventions_of(evaluation), answer.checks, answer.roes, marks
    total = totals.total(answer.rubric, *given, rounds=standard_of(evaluation).rounds_roes)
    assert total, "marks complete a total"
    return {
        "outcome": _outcome(total),
        "score": words.number(total.score),
        "marks": canonical.plain(dict(marks)),
        "rubric": answers.rubric_name(answer.case),
        "answer": answer.checks["answer"],
    }


def _favours(answer: CodeAnswer, marks: Marks, outcome: str) -> bool:
    if answer.attempt and answer.attempt.state == AttemptState.FAILED and outcome == "pass":
        return True
    before = totals.rubric_score(answer.rubric, answer.marks) if answer.marks else None
    return before is not None and totals.rubric_score(answer.rubric, marks) > before


def _outcome(total: Total) -> str:
    return "pass" if total.passed else "fail"
