"""Every error has one shape: a `code` for programs and a `detail` for people."""

import sys
from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.conf import settings
from django.core.exceptions import (
    NON_FIELD_ERRORS,
    PermissionDenied,
    SuspiciousOperation,
    TooManyFilesSent,
)
from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views import defaults
from rest_framework import exceptions, serializers
from rest_framework.response import Response

from common.errors import Refusal

_FAULTS_SHOWN = 20


class Problem(serializers.Serializer):
    code = serializers.CharField()
    detail = serializers.CharField()


class Refused(exceptions.APIException):
    status_code = 409
    default_code = "refused"


class TooLarge(exceptions.APIException):
    status_code = 413
    default_code = "too_large"


class KeyReused(exceptions.APIException):
    status_code = 422
    default_code = "key_reused"


def answer(error: Exception, context: dict[str, Any]) -> Response | None:
    """None for a fault of ours, which stays a 500."""
    match error:
        case Refusal():
            field = getattr(error, "field", None)
            error = Refused(f"{field}: {error}" if field else str(error))
        case Http404():
            error = exceptions.NotFound()
        case PermissionDenied():
            error = exceptions.PermissionDenied(_("This token's role may not do that."))
        case TooManyFilesSent():
            most = settings.DATA_UPLOAD_MAX_NUMBER_FILES
            error = TooLarge(_("Send at most %d files at once.") % most)
        case SuspiciousOperation():
            error = exceptions.ParseError()
    if not isinstance(error, exceptions.APIException):
        return None
    detail = " ".join(islice(_faults(error.detail, ""), _FAULTS_SHOWN))
    headers = {"WWW-Authenticate": "Bearer"} if error.status_code == 401 else {}
    body = {"code": error.default_code, "detail": detail}
    return Response(body, error.status_code, headers=headers)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's handler for any error that is left. Such an answer is not kept for a retry."""
    if not request.path.startswith("/api/v1/"):
        return defaults.server_error(request)
    if isinstance(sys.exception(), OperationalError | OSError):
        detail = _("The server's database or storage failed. Send the request again later.")
        return JsonResponse({"code": "unavailable", "detail": detail}, status=503)
    detail = _("The server failed. Its log says why.")
    return JsonResponse({"code": "server_error", "detail": detail}, status=500)


def _faults(detail: Any, path: str) -> Iterator[str]:
    """Each message behind the place that it is about, as in `readings.3.time`."""
    if isinstance(detail, dict):
        for name, inner in detail.items():
            general = name in ("non_field_errors", NON_FIELD_ERRORS)
            yield from _faults(inner, path if general else f"{path}.{name}".lstrip("."))
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _faults(inner, path if isinstance(inner, str) else f"{path}.{index}")
    else:
        yield f"{path}: {detail}" if path else str(detail)
