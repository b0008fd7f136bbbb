"""What can follow an attempt: evidence, a correction, an explanation, a reviewer's answer."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db.models import BooleanField, ExpressionWrapper, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import Role
from audit import files
from audit.compiled import compiled, set_prefetched
from evaluations.labels import case_name, item_name
from evaluations.models import CaseVersion
from evaluations.views.commissions import commission_or_404
from scoring import bench, corrections, explanations, forms, releases
from scoring.graders.attempts import CaseResult, JudgedAttempt
from scoring.history import Evaluation
from scoring.models import Attempt, Evidence, Judgement
from scoring.releases import RELEASERS
from web.pages import DecisionForm, ReasonForm, bind, find, form_page, refusals, viewer

Rows = dict[str, list[tuple[JudgedAttempt, Attempt]]]


def evaluation_or_404(request: HttpRequest, id: object, *roles: Role) -> Evaluation:
    """Once the commission is found, the viewer must hold one of the `roles`, if any is given."""
    return Evaluation.of(commission_or_404(request, id, *roles))


def attempt_or_404(request: HttpRequest, id: object) -> Attempt:
    return find(request, _attempts, id)


def _attempts() -> QuerySet[Attempt]:
    return Attempt.objects.select_related("run__commission")


@compiled
def _shown(ids: list[str], client: UUID) -> QuerySet[Attempt]:
    disclosed = ExpressionWrapper(CaseVersion.open_to(client, "item__version__"), BooleanField())
    rows = Attempt.objects.filter(id__in=ids).annotate(disclosed=disclosed)
    return rows.select_related("actor", "run", "ending", "voiding")


@compiled
def _evidence(attempts: list[str], in_lab: bool, client: UUID | None) -> QuerySet[Evidence]:
    return Evidence.objects.all().visible_from(in_lab, client).filter(attempt__in=attempts)


@compiled
def _judgements(attempts: list[str]) -> QuerySet[Judgement]:
    rows = Judgement.objects.filter(attempt__in=attempts)
    return rows.select_related("judge", "approval__actor")


def attempt_rows(
    request: HttpRequest, evaluation: Evaluation, results: Sequence[CaseResult]
) -> Rows:
    """Each case's attempts as the grader judged them, beside their stored records.

    A record also has its `reason`, and whether it is `disclosed` to the client or `releasable`.
    """
    user = viewer(request)
    pairs = [(result, judged) for result in results for judged in result.attempts]
    if not (ids := [judged.record.id for _result, judged in pairs]):
        return {result.case.item: [] for result in results}
    attempts = _shown(ids, evaluation.commission.client_id)
    set_prefetched(attempts, "evidence", _evidence(ids, user.in_lab, user.organisation_id))
    set_prefetched(attempts, "judgements", _judgements(ids))
    stored: dict[str, Any] = {str(attempt.id): attempt for attempt in attempts}
    reasons = explanations.reasons(evaluation, pairs)
    # For pooled cases it takes the whole grade, so only a page that asks pays for it.
    failed = cache(partial(releases.failed_items, evaluation, results))

    def is_releasable(result: CaseResult, judged: JudgedAttempt) -> bool:
        decides = judged is result.deciding
        return decides and user.has_role(*RELEASERS) and result.case.item in failed()

    for result, judged in pairs:
        row = stored[judged.record.id]
        row.reason = reasons.get(judged.record.id, "")
        row.releasable = partial(is_releasable, result, judged)
    return {r.case.item: [(a, stored[a.record.id]) for a in r.attempts] for r in results}


def case_history(request: HttpRequest, attempt: Attempt) -> dict[str, Any]:
    """For templates/scoring/case_history.html: the attempt's case, with all that count for it."""
    evaluation = Evaluation.of(attempt.run.commission)
    result = evaluation.result(attempt.item_id)
    rows = attempt_rows(request, evaluation, [result])
    return {
        **evaluation.context,
        "version": attempt.item.version,
        "case": result.case,
        "rows": rows[result.case.item],
    }


def add_evidence(request: HttpRequest, id: str) -> HttpResponse:
    attempt, form = attempt_or_404(request, id), forms.EvidenceForm(**bind(request))
    return _tester_form(request, attempt, form, bench.add_evidence, title=_("Add evidence"))


def evidence(request: HttpRequest, id: str) -> HttpResponseBase:
    file = find(request, Evidence.objects.all(), id)
    return files.serve(request, file.sha256, file.name)


@require_POST
def release(request: HttpRequest, id: str) -> HttpResponse:
    attempt = attempt_or_404(request, id)
    with refusals(request):
        releases.release(actor=viewer(request), attempt=attempt)
        messages.success(request, _("The client can now read this case, its outputs and evidence."))
    arguments, query = [attempt.run.commission_id, attempt.item_id], {"build": attempt.run_id}
    return redirect(reverse("analysis-case", args=arguments, query=query))


def explain(request: HttpRequest, id: str) -> HttpResponse:
    return _tester_form(
        request,
        attempt_or_404(request, id),
        ReasonForm(**bind(request)),
        bench.explain_abandoned,
        title=_("Explain an abandoned attempt"),
        intro=_("If a reviewer agrees, the attempt is void. Otherwise it counts as a failure."),
    )


def correct(request: HttpRequest, id: str) -> HttpResponse:
    attempt = attempt_or_404(request, id)
    evaluation = Evaluation.of(attempt.run.commission)
    case, chosen = evaluation.case(attempt.item_id), {"outcome": request.GET.get("outcome")}
    return _tester_form(
        request,
        attempt,
        forms.CorrectionForm(evaluation.standard, case, initial=chosen, **bind(request)),
        corrections.correct,
        title=_("Correct a verdict on %s") % case_name(evaluation.standard, case),
        intro=_(
            "Both verdicts stay on record. A change in the device's favour waits for a reviewer."
        ),
    )


def decide(request: HttpRequest, id: str) -> HttpResponse:
    judgement = find(request, Judgement.objects.select_related("attempt__run__commission"), id)
    actor = viewer(request, Role.REVIEWER)
    return form_page(
        request,
        DecisionForm(**bind(request)),
        partial(corrections.decide, actor=actor, judgement=judgement),
        title=_("Review a judgement on %s")
        % item_name(judgement.attempt.run.commission.pack, judgement.attempt.item),
        back=reverse("home"),
        template="scoring/decide.html",
        judgement=judgement,
        **case_history(request, judgement.attempt),
    )


def set_aside(request: HttpRequest, id: str) -> HttpResponse:
    attempt, actor = attempt_or_404(request, id), viewer(request, Role.REVIEWER)
    history = case_history(request, attempt)
    return form_page(
        request,
        forms.SetAsideForm(history["standard"], **bind(request)),
        partial(corrections.set_aside, actor=actor, attempt=attempt),
        title=_("Set aside a late attempt at %s") % case_name(history["standard"], history["case"]),
        intro=_("The attempt no longer counts, and the report lists it with your reason."),
        back=reverse("bench-case", args=[attempt.run.commission_id, attempt.item_id]),
        template="scoring/case_history.html",
        **history,
    )


def _tester_form(
    request: HttpRequest, attempt: Attempt, form: Any, service: Callable[..., None], **context: Any
) -> HttpResponse:
    return form_page(
        request,
        form,
        partial(service, actor=viewer(request, Role.TESTER), attempt=attempt),
        back=reverse("bench-case", args=[attempt.run.commission_id, attempt.item_id]),
        commission=attempt.run.commission,
        **context,
    )
