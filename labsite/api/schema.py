"""The OpenAPI description. It is the same for every lab, so it needs no token."""

from functools import cache
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer


@login_not_required
@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_rendered(), content_type="application/json")


@login_not_required
def reference(request: HttpRequest) -> HttpResponse:
    return render(request, "api_reference.html")


@cache
def _rendered() -> Any:
    with translation.override("en"):
        document = SchemaGenerator().get_schema(public=True)
        return OpenApiJsonRenderer().render(document, renderer_context={})
