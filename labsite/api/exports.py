"""A run in the formats of other tools."""

from uuid import UUID

from django.http.response import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from labsite import junit
from labsite.api.errors import Problem
from labsite.api.runs import OfRun


class JUnit(OfRun):
    @extend_schema(
        operation_id="export_junit",
        responses={(200, "application/xml"): OpenApiTypes.BINARY, "4XX": Problem},
    )
    def get(self, request: Request, id: UUID) -> HttpResponseBase:
        """The results so far of the run's build, as JUnit XML. Roles: any."""
        return junit.download(request._request, self.named(id), self.actor)
