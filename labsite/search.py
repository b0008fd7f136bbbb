"""One search over commissions, products, and the numbers of reports, certificates and samples."""

import unicodedata
from collections.abc import Sequence

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts import numbering
from evaluations.models import Commission, Sample
from evaluations.models.commissions import DESCRIPTION
from reports.models import Certificate, IssuedReport
from web.pages import paginate, searched, viewer

_PARTICULARS = ("number", "product", "model", "manufacturer", "applicant", "client__name")


def search(request: HttpRequest) -> HttpResponse:
    query = searched(request)
    context: dict[str, object] = {"query": query}
    if words := numbering.search_words(query):
        visible = Commission.orders().visible_to(viewer(request))
        issues = IssuedReport.objects.filter(report__commission__in=visible)
        certificates = Certificate.objects.filter(issue__in=issues)
        samples = Sample.objects.filter(commission__in=visible)
        found = {
            "commissions": visible.filter(*_matching(words, _PARTICULARS)).select_related(
                "client", "tester"
            ),
            "reports": issues.filter(*_matching(words, ["number"]))
            .select_related("report__commission")
            .defer("content", "manifest")
            .order_by("-recorded"),
            "certificates": certificates.filter(*_matching(words, ["number"]))
            .select_related("issue__report__commission")
            .defer("issue__content", "issue__manifest")
            .order_by("-recorded"),
            "samples": samples.filter(*_matching(words, ["code", "serial", *DESCRIPTION]))
            .select_related("commission")
            .order_by("-code"),
        }
        # With `only`, one kind is paged through. Without it, each shows its first few.
        only = request.GET.get("only", "")
        kinds, size = ([only], 50) if only in found else (list(found), 10)
        pages = {kind: paginate(request, found[kind], size) for kind in kinds}
        context |= {**pages, "found": any(pages.values()), "page": pages.get(only)}
    return render(request, "overview/search.html", context)


def _matching(words: Sequence[str], fields: Sequence[str]) -> list[Q]:
    """Each word is in some field, as typed or without a Chinese keyboard's full-width forms."""
    spellings = (_spellings(word) for word in words)
    return [
        Q(*((f"{field}__icontains", each) for field in fields for each in word), _connector=Q.OR)
        for word in spellings
    ]


def _spellings(word: str) -> set[str]:
    plain = unicodedata.normalize("NFKC", word)
    # An IMEI is printed in groups, and stored as its digits.
    digits = plain.replace("-", "")
    return {word, plain, *([digits] if digits.isdigit() and len(digits) == 15 else [])}
