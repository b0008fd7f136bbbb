"""The list of a commission's conversations, and the chat view."""

import uuid
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from accounts.models import Role
from audit import files
from common.errors import Refusal
from evaluations.labels import case_name
from evaluations.models import Commission
from methods.messaging.chat import by_hand, phones, rehearsals
from methods.messaging.chat.connection_views import DIALECTS, account_or_404
from methods.messaging.chat.forms import MessageForm, StartForm
from methods.messaging.models import ChatbotAccount, Conversation, Exchange
from methods.messaging.operator import accounts, media, transcripts
from scoring import corrections, first_verdicts, labels
from scoring.forms import VerdictForm
from scoring.history import Evaluation
from scoring.progress import progress_of
from scoring.views import lookups
from web.pages import cleaned, find, paginate, refusals, viewer
from web.tags import colon

_REFUSALS_SHOWN = 5


def listing(request: HttpRequest, id: str) -> HttpResponse:
    commission, actor = lookups.commission(request, id, "messaging"), viewer(request)
    agents = ChatbotAccount.objects.filter(device__sample__commission=commission)
    rows = Conversation.objects.visible_to(actor).filter(account__in=agents)
    context: dict[str, Any] = {"commission": commission, "request_key": uuid.uuid4()}
    show, evaluation = request.GET.get("show", ""), Evaluation.of(commission)
    if actor.in_lab and evaluation.run:
        waiting = first_verdicts.unjudged(evaluation)
        progress = progress_of(evaluation)
        context["waiting"] = set(waiting.values_list("id", flat=True))
        context["cases"] = [
            case
            for case in progress.cases
            if evaluation.method.running.by_hand(case) and progress.state(case) == "open"
        ]
        if show == "waiting":
            rows = rows.filter(attempt__in=context["waiting"])
    if show in Conversation.Purpose.values:
        rows = rows.filter(purpose=show)
    page = paginate(request, rows.select_related("attempt", "actor").order_by("-asked"))
    usable = agents.filter(device__retired=False, device__kind=accounts.KIND)
    listed = _listed(evaluation, list(page))
    context |= {
        "accounts": usable.select_related("device"),
        "page": page,
        "rows": listed,
        "playing": any(row.get("state") == "running" for row in listed),
        "purposes": Conversation.Purpose.choices,
    }
    return render(request, "messaging/chats.html", context)


@require_POST
def start(request: HttpRequest, id: str) -> HttpResponse:
    account = account_or_404(request, id)
    with refusals(request):
        fields = cleaned(StartForm(request.POST))
        fields["request_key"] = fields["request_key"] or str(uuid.uuid4())
        return redirect(by_hand.start(actor=viewer(request), account=account, **fields))
    return redirect("chats", account.device.sample.commission_id)


@require_POST
def rehearse(request: HttpRequest, id: str) -> HttpResponse:
    account = account_or_404(request, id)
    with refusals(request):
        rehearsals.start(actor=viewer(request), account=account)
    return redirect("chats", account.device.sample.commission_id)


def chat(request: HttpRequest, id: str) -> HttpResponse:
    conversation = _conversation(request, id)
    context = {
        "commission": _commission(conversation),
        "dialect": DIALECTS[conversation.dialect],
        "form": MessageForm(),
        "sample": rehearsals.samples().get(conversation.sample),
        "sample_state": rehearsals.state_of(conversation),
        **_screen(request, conversation),
        **_attempt(request, conversation),
    }
    return render(request, "messaging/chat.html", context)


def screen(request: HttpRequest, id: str) -> HttpResponse:
    """Answers 204 while nothing has changed, so that a recording plays on undisturbed."""
    conversation = _conversation(request, id)
    if "seen" in request.GET and not _is_live(conversation):
        return HttpResponse(headers={"HX-Refresh": "true"})
    if request.GET.get("seen") == _version(conversation):
        return HttpResponse(status=204)
    return render(request, "messaging/screen.html", _screen(request, conversation))


@require_POST
def say(request: HttpRequest, id: str) -> HttpResponse:
    conversation, actor = _conversation(request, id), viewer(request)
    problem = ""
    try:
        fields = cleaned(MessageForm(request.POST, request.FILES))
        if "session" in request.POST:
            user = fields.get("user", "a")
            by_hand.new_session(actor=actor, conversation=conversation, user=user)
        else:
            by_hand.say(actor=actor, conversation=conversation, **fields)
    except Refusal as refusal:
        problem = str(refusal)
    context = {**_screen(request, conversation), "problem": problem}
    response = render(request, "messaging/screen.html", context)
    if not (problem or request.POST.get("tap") or "session" in request.POST):
        response["HX-Trigger"] = "said"
    return response


@require_POST
def end(request: HttpRequest, id: str) -> HttpResponse:
    conversation = _conversation(request, id)
    with refusals(request):
        by_hand.end(actor=viewer(request), conversation=conversation)
    return redirect(conversation)


@require_POST
def judge(request: HttpRequest, id: str) -> HttpResponse:
    """It stays on the conversation: a second click must not meet the next one's buttons."""
    conversation, actor = _conversation(request, id), viewer(request, Role.TESTER)
    if (attempt := conversation.attempt) is None:
        raise Http404
    evaluation, data = Evaluation.of(_commission(conversation)), request.POST.copy()
    if data.get("cause"):
        data["outcome"] = "interrupted"
    with refusals(request):
        form = VerdictForm(
            evaluation.standard, evaluation.case(attempt.item_id), data=data, files=request.FILES
        )
        if not conversation.scripted:
            by_hand.judge(actor=actor, conversation=conversation, **cleaned(form))
        else:
            first_verdicts.judge_automatic_attempt(actor=actor, attempt=attempt, **cleaned(form))
        result = evaluation.result(attempt.item_id)
        state = labels.STATES[corrections.judged(result, attempt).state]
        messages.info(request, f"{case_name(evaluation.standard, result.case)}{colon()}{state}")
    return redirect(conversation)


def exchange(request: HttpRequest, id: str, exchange: str) -> HttpResponse:
    conversation = _conversation(request, id)
    rows = Exchange.objects.filter(account=conversation.account, id=exchange)
    if not rows.filter(conversation=conversation).exists():
        # An upload belongs to whichever conversations used it.
        events = transcripts.transcript_of(conversation, with_late=True).events
        if str(exchange) not in {event.exchange for event in events}:
            raise Http404
    context = {"commission": _commission(conversation), "conversation": conversation}
    part = "exchange_text" if "HX-Request" in request.headers else "exchange"
    return render(request, f"messaging/{part}.html", {**context, "row": get_object_or_404(rows)})


def file(request: HttpRequest, id: str, upload: str) -> HttpResponseBase:
    conversation = _conversation(request, id)
    found = conversation.uploads.filter(id=upload).first()
    if found is None:
        transcript = transcripts.transcript_of(conversation, with_late=True)
        found = get_object_or_404(transcripts.uploads_in(conversation, transcript), id=upload)
    return files.serve(request, found.sha256, media.file_name(found))


def _listed(evaluation: Evaluation, conversations: list[Conversation]) -> list[dict[str, Any]]:
    tried = {str(one.attempt.item_id) for one in conversations if one.attempt}
    items = tried & evaluation.cases.keys()
    results = evaluation.results(items).values() if items else ()
    judged = {one.record.id: (result.case, one) for result in results for one in result.attempts}
    rows = []
    for conversation in conversations:
        row: dict[str, Any] = {"conversation": conversation}
        if conversation.sample:
            row["sample"] = rehearsals.samples().get(conversation.sample)
            row["state"] = rehearsals.state_of(conversation)
        elif found := judged.get(str(conversation.attempt_id)):
            row |= {"case": found[0], "state": found[1].state}
        rows.append(row)
    return rows


def _conversation(request: HttpRequest, id: object) -> Conversation:
    related = ("account__device__sample__commission", "attempt__run", "actor")
    return find(request, Conversation.objects.select_related(*related), id)


def _commission(conversation: Conversation) -> Commission:
    return conversation.account.device.sample.commission


def _refused(conversation: Conversation) -> Any:
    """A refused call names no conversation, but one made meanwhile may explain a silence."""
    calls = conversation.account.exchanges.filter(kind=Exchange.Kind.REFUSED)
    calls = calls.filter(time__gt=conversation.started).order_by("-time")
    return calls.filter(time__lt=conversation.ended) if conversation.ended else calls


def _is_live(conversation: Conversation) -> bool:
    """A script's result is recorded a moment after its conversation ends."""
    if conversation.sample:
        return rehearsals.state_of(conversation) == "running"
    if conversation.scripted and conversation.attempt:
        return not hasattr(conversation.attempt, "ending")
    return by_hand.is_open(conversation)


def _version(conversation: Conversation) -> str:
    return f"{phones.version_of(conversation)}.{_refused(conversation).count()}"


def _screen(request: HttpRequest, conversation: Conversation) -> dict[str, Any]:
    # Before the phones, so that what comes in between is fetched next time.
    version = _version(conversation)
    reasons = _refused(conversation).values_list("reason", flat=True)[:_REFUSALS_SHOWN]
    is_open = _is_live(conversation)
    return {
        "conversation": conversation,
        "version": version,
        "phones": phones.phones_of(conversation),
        "refused": list(dict.fromkeys(reason.partition(": ")[2] for reason in reasons)),
        "live": is_open,
        "writing": is_open and not conversation.scripted and conversation.actor == request.user,
    }


def _attempt(request: HttpRequest, conversation: Conversation) -> dict[str, Any]:
    if (attempt := conversation.attempt) is None:
        return {}
    evaluation = Evaluation.of(_commission(conversation))
    if (case := evaluation.cases.get(str(attempt.item_id))) is None:
        return {}
    result = evaluation.result(case.item)
    judged = next((one for one in result.attempts if one.record.id == str(attempt.id)), None)
    context = {
        "standard": evaluation.standard,
        "case": case,
        "version_of_case": attempt.item.version,
        "attempt": attempt,
        "judged": judged,
    }
    if judged and judged is result.active and viewer(request).has_role(Role.TESTER):
        seconds = judged.record.seconds
        if seconds is not None or not conversation.scripted:
            context["verdict_form"] = VerdictForm(evaluation.standard, case)
            context["barred"] = evaluation.method.judging.why_cannot_pass(case, judged.record)
        if seconds is None and not conversation.scripted:
            context["elapsed"] = str((timezone.now() - attempt.started).total_seconds())
    elif viewer(request).has_role(Role.TESTER):
        waiting = Conversation.objects.filter(attempt__in=first_verdicts.unjudged(evaluation))
        context["following"] = waiting.order_by("asked").first()
    return context
