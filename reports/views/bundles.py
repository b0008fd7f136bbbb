"""Downloading an issued report's evidence bundle."""

from typing import IO, cast

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404

from accounts.models.people import STAFF
from audit import files
from evaluations.views.commissions import commission_or_404
from reports.bundles import Bundle
from reports.models import IssuedReport
from web.pages import viewer


def bundle(request: HttpRequest, id: str, assessor: bool = False) -> HttpResponseBase:
    issue = get_object_or_404(
        IssuedReport.objects.select_related("report").defer("content"), report=id
    )
    commission_or_404(request, str(issue.report.commission_id))
    if assessor:
        viewer(request, *STAFF)
    stream = Bundle(issue, assessor=assessor)
    return files.download(request, cast(IO[bytes], stream), stream.file_name)
