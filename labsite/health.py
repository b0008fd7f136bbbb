"""Whether the web server can serve and store, for a container's or a proxy's health check."""

import logging
import os
import tempfile

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from accounts import keyring
from accounts.models import HealthCheck
from audit import files

_log = logging.getLogger(__name__)


@login_not_required
@never_cache
def health(_request: HttpRequest) -> HttpResponse:
    try:
        HealthCheck.objects.update_or_create(id=1, defaults={"time": timezone.now()})
        # A share that is lost leaves an empty folder in its place.
        keyring.folder().stat()
        # SQLite can rewrite one row on a full disk, so its folder is tried as well.
        with tempfile.TemporaryFile(dir=settings.HOME) as probe:
            probe.write(os.urandom(2**16))
        files.probe()
    except (DatabaseError, OSError) as error:
        _log.error("The health check could not write: %s", error)
        what = "storage" if isinstance(error, OSError) else "database"
        return HttpResponse(f"cannot write to the {what}", content_type="text/plain", status=503)
    return HttpResponse("ok", content_type="text/plain")
