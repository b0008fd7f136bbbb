from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models.people import STAFF
from reports.attention import TOPICS, Attention
from scoring import derived
from scoring.views.attempts import evaluation_or_404
from web.pages import paginate


def topic(request: HttpRequest, id: str) -> HttpResponse:
    evaluation = evaluation_or_404(request, id, *STAFF)
    attention = Attention(evaluation, derived.grade(evaluation))
    topics = attention.topics()
    first = next((each.name for each in topics if each.points), topics[0].name)
    if (name := request.GET.get("topic", first)) not in TOPICS:
        raise Http404
    chosen = next(each for each in topics if each.name == name)
    page = paginate(request, chosen.points)
    context = {"topics": topics, "topic": chosen, "page": page}
    points = attention.described(list(page))
    return render(
        request, "reports/attention.html", evaluation.context | context | {"points": points}
    )
