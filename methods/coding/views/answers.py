"""The list of a build's answers, and the page on which one is read and marked."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import Role
from audit import files
from common.errors import Refusal
from evaluations.labels import case_name
from evaluations.models import CaseVersion
from evaluations.outline import CaseOutline
from evaluations.views.plans import matches
from methods.coding import labels, tasks
from methods.coding.execution.outcomes import describe
from methods.coding.forms import MarksForm
from methods.coding.rules import answers, likeness, replies, roes, totals
from methods.coding.rules.answers import CodeAnswer
from methods.coding.rules.schema import CodingCase
from methods.coding.services import ballots, checks, marking
from methods.coding.views.grades import evaluation_or_404
from reports import disputes
from scoring import first_verdicts
from scoring.history import Evaluation
from scoring.models import Attempt
from scoring.views.attempts import attempt_rows
from web.pages import bind, paginate, refusals, searched, viewer
from web.tags import colon, say


def _filters() -> dict[str, tuple[str, Callable[[CodeAnswer], object]]]:
    return {
        "failed": (_("Failed"), lambda a: a.decided and not a.passed),
        "passed": (_("Passed"), lambda a: a.decided and a.passed),
        "unmarked": (_("Awaiting marks"), lambda a: a.waits_for_marks),
        "review": (_("Awaiting review"), lambda a: a.pending),
        "split": (_("The judges differ"), _judges_differ),
        "people": (_("Marked by people"), lambda a: a.label),
    }


def answer_list(request: HttpRequest, id: str) -> HttpResponse:
    evaluation = evaluation_or_404(request, id)
    standard, filters = marking.standard_of(evaluation), _filters()
    found = list(marking.grade_of(evaluation).answers.values())
    unmarked = [answer.case.item for answer in found if answer.waits_for_marks]
    for label in ("task", "scenario"):
        if value := request.GET.get(label):
            found = [answer for answer in found if answer.case.labels[label] == value]
    if shown := filters.get(request.GET.get("show", "")):
        found = list(filter(shown[1], found))
    if query := searched(request):
        found = [answer for answer in found if matches(answer.case, query)]
    page = paginate(request, found)
    context = {
        **evaluation.context,
        "standard": standard,
        "page": page,
        "rows": [(a, labels.why(standard, a)) for a in page],
        "filters": {name: label for name, (label, _test) in filters.items()},
        "dimensions": standard.dimensions(),
        "unmarked": unmarked,
        "has_judges": bool(marking.conventions_of(evaluation).judges),
    }
    return render(request, "coding/answers.html", context)


@require_POST
def poll_again(request: HttpRequest, id: str) -> HttpResponse:
    evaluation = evaluation_or_404(request, id)
    with refusals(request):
        count = tasks.poll_later(actor=viewer(request), evaluation=evaluation)
        messages.success(request, _("Answers sent to the judges: %d. Reload in a while.") % count)
    return _redirect(request, "coding-answers", id)


def answer(request: HttpRequest, id: str, item: str) -> HttpResponse:
    evaluation = evaluation_or_404(request, id)
    if not (case := evaluation.cases.get(str(item))):
        raise Http404
    return answer_page(request, evaluation, case)


def answer_page(request: HttpRequest, evaluation: Evaluation, case: CaseOutline) -> HttpResponse:
    actor, standard = viewer(request), marking.standard_of(evaluation)
    answer = answers.read(
        standard, marking.conventions_of(evaluation), evaluation.result(case.item)
    )
    rows = attempt_rows(request, evaluation, [answer.result])[case.item]
    attempt = next((stored for judged, stored in rows if judged is answer.attempt), None)
    editable = (
        evaluation.commission.takes_tests
        and evaluation.run == Evaluation.of(evaluation.commission).run
    )
    form = None
    may_mark = evaluation.commission.takes_tests and actor.has_role(Role.TESTER)
    if attempt and may_mark and marking.is_markable(evaluation, answer):
        form = MarksForm(answer.rubric, **bind(request), initial=answer.marks)
        if form.is_valid():
            try:
                reason = form.cleaned_data["reason"]
                marking.mark(actor=actor, attempt=attempt, marks=form.marks, reason=reason)
            except Refusal as refusal:
                form.add_error(None, str(refusal))
            else:
                return _move_on(request, evaluation, answer)
    version = evaluation.commission.items.select_related("version").get(id=case.item).version
    # The answer, the reasons and the difference all give the case away.
    open_to_viewer = CaseVersion.objects.filter(id=version.id).visible_to(actor).exists()
    context = {
        **evaluation.context,
        "standard": standard,
        "case": case,
        "answer": answer,
        "rows": rows,
        "editable": editable and actor.in_lab,
        "disputable": editable,
        "disputes": disputes.listed(evaluation.commission),
        "form": form,
        "version": version if open_to_viewer else None,
        **_score(evaluation, answer),
        **_votes(evaluation, answer, attempt if open_to_viewer else None),
        **(_secrets(version.parsed, answer, attempt) if attempt and open_to_viewer else {}),
    }
    return render(request, "coding/answer.html", context)


def _move_on(request: HttpRequest, evaluation: Evaluation, marked: CodeAnswer) -> HttpResponse:
    waits = any(attempt.pending for attempt in evaluation.result(marked.case.item).attempts)
    said = _("The marks raise the score, so they wait for a reviewer.") if waits else _("Saved.")
    messages.success(request, f"{case_name(evaluation.standard, marked.case)}{colon()}{said}")
    following = (
        first_verdicts.unjudged(evaluation, imported=True).first()
        if marked.waits_for_marks
        else None
    )
    item = following.item_id if following else marked.case.item
    return _redirect(request, "coding-answer", evaluation.commission.id, item)


def _redirect(request: HttpRequest, route: str, *arguments: object) -> HttpResponse:
    """On the build that the page was showing."""
    query = {"build": build} if (build := request.GET.get("build")) else None
    return redirect(reverse(route, args=arguments, query=query))


def _score(evaluation: Evaluation, answer: CodeAnswer) -> dict[str, Any]:
    standard, total, checked = marking.standard_of(evaluation), answer.total, answer.checks or {}
    band = totals.band(answer.rubric, total.score) if total else ""
    rubric, lost = answers.rubric_name(answer.case), total.lost if total else {}
    return {
        "formula": labels.formula(marking.conventions_of(evaluation)),
        "losses": [(labels.loss(standard, why, rubric), n) for why, n in lost.items()],
        "band": total and band and (total.score * totals.SCALE, answer.rubric.bands[band].title),
        "checks": [(labels.CHECKS[name], ok) for name, ok in checked.get("passed", {}).items()],
        "cause": describe(checked["cause"]) if checked.get("cause", "passed") != "passed" else "",
        "ending": labels.ending(answer),
        "severities": labels.SEVERITIES,
    }


def _votes(evaluation: Evaluation, answer: CodeAnswer, attempt: Attempt | None) -> dict[str, Any]:
    """Without the attempt, marks come without their reasons."""
    said = _kept(attempt, ballots.REASONS_FILE) if attempt else {}
    plans = evaluation.commission.plans.values_list("content__conventions__judges", flat=True)
    names = {judge["id"]: judge for judges in plans for judge in judges}
    voters = [
        {**said.get(vote["judge"], {}), **names[vote["judge"]], "marks": vote["marks"]}
        for vote in answer.votes
    ]
    proposed = answer.pending.value.get("marks", {}) if answer.pending else {}
    marks = [
        {
            "title": say(dimension.title),
            "weight": dimension.weight,
            "mark": answer.marks and answer.marks[name],
            "proposed": proposed.get(name),
            "votes": [
                (voter["name"], voter["marks"][name], voter.get("reasons", {}).get(name, ""))
                for voter in voters
                if voter["marks"]
            ],
        }
        for name, dimension in answer.rubric.dimensions.items()
    ]
    return {"voters": voters, "marks": marks}


def _secrets(case: CodingCase, answer: CodeAnswer, attempt: Attempt) -> dict[str, Any]:
    output, stretches = attempt.ending.output, []
    if answer.roes is not None:
        scorers = attempt.judgements.filter(dimension=answers.ROES).values_list("scorer", flat=True)
        version = (scorers.order_by("seq").last() or {})["version"]
        with suppress(Refusal):
            sides = [likeness.code_in(case, text, version) for text in (case.reference, output)]
            stretches = roes.difference(sides[0], sides[1], case.language, stub=case.stub)
    reading, details = replies.read(output), _kept(attempt, checks.DETAILS_FILE)
    return {
        "output": reading.answer,
        "reasoning": details.get("reasoning", reading.reasoning),
        "details": details,
        "difference": _lines(stretches),
    }


def _lines(stretches: list[roes.Stretch]) -> list[dict[str, list[tuple[str, str]]]]:
    """Tokens side by side. A row ends where both sides start a new line."""
    rows: list[dict[str, list[tuple[str, str]]]] = []
    lines = {"reference": 0, "output": 0}
    for stretch in stretches:
        sides = {"reference": stretch.reference, "output": stretch.output}
        for place in range(max(map(len, sides.values()))):
            tokens = {side: its[place] for side, its in sides.items() if place < len(its)}
            if not rows or any(t.line != lines[s] and rows[-1][s] for s, t in tokens.items()):
                rows.append({"reference": [], "output": []})
            for side, token in tokens.items():
                rows[-1][side].append((stretch.kind, token.text))
                lines[side] = token.line
    return rows


def _kept(attempt: Attempt, name: str) -> dict[str, Any]:
    """What runs wrote under this name, the later over the earlier. Never an upload."""
    kept: dict[str, Any] = {}
    for sha256 in attempt.evidence.filter(name=name, actor=None).values_list("sha256", flat=True):
        kept |= json.loads(files.read(sha256))
    return kept


def _judges_differ(answer: CodeAnswer) -> bool:
    given = [totals.read_marks(vote["marks"]) for vote in answer.votes if vote["marks"]]
    scores = [totals.rubric_score(answer.rubric, marks) for marks in given]
    return bool(scores) and max(scores) - min(scores) >= 1
