"""Look-ups for a method's own pages, on which another method's objects answer 404."""

from typing import Any

from django.http import Http404, HttpRequest

from evaluations import packs
from evaluations.models import Commission
from evaluations.views.commissions import commission_or_404
from scoring.history import Evaluation
from scoring.models import Attempt
from scoring.views.attempts import attempt_or_404


def standard(name: str, method: str) -> Any:
    """Of the method's own class."""
    if name not in packs.names() or (found := packs.load_standard(name)).method != method:
        raise Http404
    return found


def commission(request: HttpRequest, id: object, method: str) -> Commission:
    found = commission_or_404(request, id)
    standard(found.standard, method)
    return found


def work(request: HttpRequest, id: object, method: str) -> Evaluation:
    return Evaluation.of(commission(request, id, method))


def attempt(request: HttpRequest, id: str, method: str) -> Attempt:
    found = attempt_or_404(request, id)
    standard(found.run.commission.standard, method)
    return found
