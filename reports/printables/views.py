from functools import partial

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.translation import get_language

from accounts.models.people import STAFF
from audit import files
from evaluations.views.commissions import order_or_404
from reports.printables import LANGUAGES, order_form, original_records, sample_labels
from web.pages import absolute, as_id


def overview(request: HttpRequest, id: str) -> HttpResponse:
    commission = order_or_404(request, id, *STAFF)
    volumes = range(1, original_records.volumes(commission) + 1)
    context = {"commission": commission, "volumes": volumes, "size": original_records.VOLUME}
    return render(request, "reports/printables.html", context | {"languages": LANGUAGES})


def form(request: HttpRequest, id: str) -> HttpResponseBase:
    commission = order_or_404(request, id)
    return files.download(request, *order_form.render(commission, _language(request)))


def labels(request: HttpRequest, id: str) -> HttpResponseBase:
    commission = order_or_404(request, id, *STAFF)
    samples = commission.samples.all()
    if "sample" in request.GET:
        samples = samples.filter(id__in=[as_id(request.GET["sample"])])
    link = partial(absolute, request)
    made = sample_labels.render(commission, list(samples), _language(request), link)
    return files.download(request, *made)


def records(request: HttpRequest, id: str, volume: int) -> HttpResponseBase:
    commission = order_or_404(request, id, *STAFF)
    return files.download(request, *original_records.render(commission, _language(request), volume))


def _language(request: HttpRequest) -> str:
    asked = request.GET.get("language", "")
    return asked if asked in LANGUAGES else get_language()
