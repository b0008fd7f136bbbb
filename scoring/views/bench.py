"""The bench: getting it ready, then one case at a time."""

import uuid
from functools import partial
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import Role, User
from accounts.models.people import STAFF
from audit.compiled import compiled, related
from common.errors import Refusal
from evaluations import planning, voicing
from evaluations.forms import ChooseCasesForm
from evaluations.hooks import templates
from evaluations.labels import case_name
from evaluations.models import CaseVersion, PlanItem
from evaluations.outline import CaseOutline
from evaluations.views.commissions import commission_form, commission_or_404
from evaluations.views.plans import matches
from scoring import bench, first_verdicts, forms, labels, observations, runs
from scoring.deferred import DOUBTS
from scoring.history import Evaluation, conditions_of
from scoring.models import Attempt, Judgement, Room, Run
from scoring.progress import progress_of
from scoring.readiness import Readiness, latest_preparation
from scoring.rooms.views.rooms import reading_page
from scoring.views.attempts import attempt_or_404, attempt_rows, evaluation_or_404
from web.long_lists import tick_all
from web.pages import bind, cleaned, paginate, refusals, searched, viewer
from web.tags import say

_NEARBY = 7


def new_run(request: HttpRequest, id: str) -> HttpResponse:
    evaluation = evaluation_or_404(request, id)
    build = evaluation.run.build if evaluation.run else evaluation.commission.software_version
    return commission_form(
        request,
        evaluation.commission,
        forms.RunForm(evaluation.commission, **bind(request), initial={"build": build}),
        runs.start_run,
        (Role.TESTER,),
        title=_("Start a run"),
        submit=_("Start a run"),
        back=_bench_url(request, evaluation),
    )


def prepare(request: HttpRequest, id: str, side: str) -> HttpResponse:
    evaluation = evaluation_or_404(request, id)
    # The address needs a word even where the side is "".
    side = "" if "" in evaluation.setups else side
    if (setup := evaluation.setups.get(side)) is None:
        raise Http404
    if evaluation.run is None:
        return redirect("bench", id)
    last = evaluation.run.preparations.last()
    rooms = Room.objects.order_by("name")
    usual = last.room if last else rooms[0] if len(rooms) == 1 else None
    initial = {"room": usual.name if usual else ""}
    return commission_form(
        request,
        evaluation.commission,
        forms.PreparationForm(evaluation, side, **bind(request), initial=initial),
        partial(runs.prepare, side=side),
        (Role.TESTER,),
        title=_("Prepare the device: %s") % say(setup.name)
        if setup.name
        else _("Prepare the device"),
        submit=_("Confirm"),
        back=_bench_url(request, evaluation),
        suggestions=rooms,
    )


def reading(request: HttpRequest, id: str) -> HttpResponse:
    evaluation = evaluation_or_404(request, id, Role.TESTER)
    preparation = evaluation.run.preparations.last() if evaluation.run else None
    if preparation is None or preparation.room is None:
        return redirect("bench", id)
    back = _bench_url(request, evaluation)
    return reading_page(
        request, evaluation.standard, preparation.room, back=back, commission=evaluation.commission
    )


def carry_over(request: HttpRequest, id: str) -> HttpResponse:
    evaluation = evaluation_or_404(request, id, Role.REVIEWER)
    choices = [
        (item, f"{r.case.key} {say(r.case.title)} · {build} · {labels.STATES[r.state]}")
        for item, (build, r) in runs.carriable(evaluation).items()
    ]
    form = ChooseCasesForm(choices, **bind(request))
    if 1 < len(choices) < (settings.DATA_UPLOAD_MAX_NUMBER_FIELDS or 0) - 10:
        form.fields["cases"].help_text = tick_all("cases")
    return commission_form(
        request,
        evaluation.commission,
        form,
        lambda cases, **rest: runs.carry_over(items=cases, **rest),
        (Role.REVIEWER,),
        title=_("Carry results over from an earlier build"),
        intro=_("The report prints this decision.")
        if choices
        else _("No result can be carried over."),
        back=reverse("bench-cases", args=[id]),
    )


def _bench_url(request: HttpRequest, evaluation: Evaluation) -> str:
    """Back to the case that the tester came from."""
    if (item := request.GET.get("item", "")) in evaluation.cases:
        return reverse("bench-case", args=[evaluation.commission.id, item])
    return reverse("bench", args=[evaluation.commission.id])


def landing(request: HttpRequest, id: str) -> HttpResponse:
    """Go on where the tester left off: their own open attempt, or else the next open case."""
    evaluation = evaluation_or_404(request, id, *STAFF)
    after = evaluation.cases.get(request.GET.get("after", ""))
    return redirect(_next_url(viewer(request), evaluation, after))


def _next_url(actor: User, evaluation: Evaluation, after: CaseOutline | None) -> str:
    id = evaluation.commission.id
    if evaluation.run and actor.has_role(Role.TESTER):
        item = _own_unjudged.first(evaluation.run.id, actor.id) or _left_by_a_run(evaluation)
        if item := item or _next_open(evaluation, after):
            return reverse("bench-case", args=[id, item])
    return reverse("bench-cases", args=[id])


@compiled
def _own_unjudged(run: uuid.UUID, actor: uuid.UUID) -> QuerySet[Attempt, object]:
    rows = Attempt.objects.filter(run=run, actor=actor).exclude(judgements__dimension="verdict")
    # In the order of their ids, PostgreSQL would walk through the whole lab's attempts.
    return rows.order_by("started").values_list("item", flat=True)[:1]


def _left_by_a_run(evaluation: Evaluation) -> object:
    if not _has_automatic_runs(evaluation.commission.id):
        return None
    # Recordings have a queue of their own.
    left = first_verdicts.unjudged(evaluation).exclude(ending__measures__has_key=DOUBTS)
    return left.values_list("item", flat=True).first()


@compiled
def _has_automatic_runs(commission: uuid.UUID) -> QuerySet[Run, object]:
    return Run.objects.filter(commission=commission, driven=True).values_list("id")[:1]


def _next_open(evaluation: Evaluation, after: CaseOutline | None) -> str | None:
    preparation = latest_preparation.first(evaluation.started().id)
    progress = progress_of(evaluation)
    progress.cases = list(filter(evaluation.method.running.at_bench, progress.cases))
    following = progress.next_open(after, preparation.side if preparation else "")
    return following.item if following else None


def case_list(request: HttpRequest, id: str) -> HttpResponse:
    evaluation = evaluation_or_404(request, id, *STAFF)
    progress = progress_of(evaluation)
    query, state = searched(request), request.GET.get("state")
    rows = [
        (case, progress.state(case))
        for case in evaluation.outline.cases
        if (not query or matches(case, query)) and (not state or progress.state(case) == state)
    ]
    context = {
        **evaluation.context,
        "progress": progress,
        "page": paginate(request, rows),
        "states": {s: labels.STATES[s] for s in ("open", "running", "review", "passed", "failed")},
        "runs": labels.named_runs(evaluation.commission),
        "builds": evaluation.builds(),
    }
    return render(request, templates("scoring/bench_cases.html", evaluation.standard), context)


def case(request: HttpRequest, id: str, item: str) -> HttpResponse:
    evaluation = evaluation_or_404(request, id, *STAFF)
    outline = evaluation.cases.get(str(item))
    if outline is None:
        raise Http404
    if evaluation.run is None:
        return redirect("bench-cases", id)
    if own_page := evaluation.method.pages.bench_page(request, evaluation, outline):
        return own_page
    return render(request, "scoring/bench.html", case_context(request, evaluation, outline))


@require_POST
def start(request: HttpRequest, id: str, item: str) -> HttpResponse:
    commission = commission_or_404(request, id)
    with refusals(request):
        key = cleaned(forms.StartForm(request.POST))["request_key"]
        bench.start(actor=viewer(request), commission=commission, item=item, request_key=key)
    return redirect("bench-case", id, item)


@require_POST
def stop(request: HttpRequest, id: str) -> HttpResponse:
    attempt = attempt_or_404(request, id)
    with refusals(request):
        bench.stop(actor=viewer(request), attempt=attempt, **cleaned(forms.StopForm(request.POST)))
        if bench.TIMER in _scorers(attempt.id):
            if "interrupted" in request.POST:
                return redirect(_report_interruption(attempt))
            _warn_late(request, attempt)
    return redirect("bench-case", attempt.run.commission_id, attempt.item_id)


@compiled
def _scorers(attempt: uuid.UUID) -> QuerySet[Judgement, Any]:
    return Judgement.objects.filter(attempt=attempt).values_list("scorer", flat=True)


@require_POST
def judge(request: HttpRequest, id: str) -> HttpResponse:
    attempt = attempt_or_404(request, id)
    commission = attempt.run.commission
    evaluation = Evaluation(commission, planning.current_plan(commission), attempt.run)
    # Each cause has a button of its own, so that one key records an interruption.
    data = request.POST.copy()
    if data.get("cause"):
        data["outcome"] = "interrupted"
    with refusals(request):
        outline = evaluation.case(attempt.item_id)
        form = forms.VerdictForm(evaluation.standard, outline, data=data, files=request.FILES)
        given = cleaned(form) | cleaned(forms.StopForm(request.POST))
        try:
            result = first_verdicts.give_verdict(actor=viewer(request), attempt=attempt, **given)
        except observations.Unobserved:
            # The time that the observation takes to enter is not the product's.
            if not attempt.run.driven:
                bench.stop(actor=viewer(request), attempt=attempt, seconds=given["seconds"])
            raise
        if result.attempts and (last := result.attempts[-1]).late and not last.pending:
            _warn_late(request, attempt)
        if result.state != "open":
            return move_on(request, evaluation, outline, result.state)
    return redirect("bench-case", commission.id, attempt.item_id)


@require_POST
def capture(request: HttpRequest, id: str) -> HttpResponse:
    """Answers static/capture.js: nothing, or why the frame was refused."""
    attempt, actor = attempt_or_404(request, id), viewer(request, Role.TESTER)
    try:
        frame = cleaned(forms.CaptureForm(request.POST, request.FILES))
        bench.add_evidence(actor=actor, attempt=attempt, source=observations.Source.CAMERA, **frame)
    except Refusal as refusal:
        return JsonResponse({"error": str(refusal)})
    return JsonResponse({"captured": True})


def _warn_late(request: HttpRequest, attempt: Attempt) -> None:
    late = _("The clock stopped after the time limit, so the attempt failed.")
    link = _report_interruption(attempt), _("Report an interruption")
    messages.warning(request, format_html('{} <a href="{}">{}</a>', late, *link))


def _report_interruption(attempt: Attempt) -> str:
    return reverse("attempt-correct", args=[attempt.id], query={"outcome": "interrupted"})


def move_on(
    request: HttpRequest, evaluation: Evaluation, case: CaseOutline, state: str = ""
) -> HttpResponse:
    state = labels.shown_state(state or evaluation.result(case.item).state, case.pooled)
    url = reverse("bench-case", args=[evaluation.commission.id, case.item])
    if state == "open":
        return redirect(url)
    name = case_name(evaluation.standard, case)
    link = format_html('<a href="{}">{}</a>: {}', url, name, labels.STATES[state])
    messages.info(request, link)
    # The attempt may have been an automatic run's.
    at_bench = Evaluation.of(evaluation.commission)
    return redirect(_next_url(viewer(request), at_bench, at_bench.cases.get(case.item)))


@compiled
def _version_of(item: uuid.UUID) -> QuerySet[CaseVersion]:
    return CaseVersion.objects.filter(items=item).order_by()


def case_context(
    request: HttpRequest, evaluation: Evaluation, outline: CaseOutline
) -> dict[str, Any]:
    now, cases = timezone.now(), evaluation.outline.cases
    result = evaluation.result(outline.item)
    readiness, progress = Readiness.of(evaluation, now), progress_of(evaluation)
    # `index` would compare every earlier case field by field.
    place = [case.item for case in cases].index(outline.item)
    start = max(0, min(place - _NEARBY, len(cases) - 2 * _NEARBY - 1))
    rows = attempt_rows(request, evaluation, [result])[outline.item]
    active: Attempt | None = next((row for judged, row in rows if judged is result.active), None)
    context = {
        **evaluation.context,
        "case": outline,
        "version": _version_of(uuid.UUID(outline.item))[0],
        "clauses": [
            r.id
            for r in evaluation.standard.up_to(evaluation.outline.target)
            if r.id in outline.requirements
        ],
        "result": result,
        "rows": rows,
        "last_chance": result.counted + 1 == evaluation.outline.conventions.attempts,
        "readiness": readiness,
        "room": conditions_of(readiness.readings),
        "obstacle": readiness.obstacle(outline),
        "progress": progress,
        "nearby": [(c, progress.state(c)) for c in cases[start : start + 2 * _NEARBY + 1]],
        "previous": cases[place - 1],
        "next": cases[(place + 1) % len(cases)],
        "active": active,
        "devices": partial(related, evaluation.started().sample, "devices"),
        "request_key": uuid.uuid4(),
        "by_hand": evaluation.method.running.by_hand(outline),
    }
    if evaluation.plan and evaluation.outline.speakers:
        item = PlanItem.objects.select_related("version").get(id=outline.item)
        number = active.seq if active else item.attempts.count() + 1
        context["clips"] = voicing.clips_for(evaluation.plan, item, number)
    if not active and result.state == "open":
        context["running_elsewhere"] = bench.running_clock(evaluation, viewer(request))
    if active and result.active:
        seconds = result.active.record.seconds
        context["running"] = seconds is None
        context["elapsed"] = str(
            (now - active.started).total_seconds() if seconds is None else seconds
        )
        context["verdict_form"] = forms.VerdictForm(evaluation.standard, outline)
    return context
