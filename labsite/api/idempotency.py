"""A POST sent again under its `Idempotency-Key` gets the first answer and changes nothing."""

import base64
import hashlib
import hmac
import json
import re
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from cryptography.fernet import Fernet
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import KeyedRequest
from labsite.api import errors
from web import submissions

HEADER = "Idempotency-Key"
LIFETIME = timedelta(hours=24)
_KEY = re.compile(r"[ -~]{1,200}")
_SECRETS = {"password", "code", "credentials", "key", "passphrase", "pin"}


def claim(request: Request) -> KeyedRequest:
    """Bind the key to this request, or find that it already is."""
    key = request.headers.get(HEADER, "")
    if not _KEY.fullmatch(key):
        message = _("Send this header, with a new value of up to 200 ASCII characters.")
        raise ValidationError({HEADER: message})
    fingerprint = _fingerprint(request)
    keyed, _created = KeyedRequest.objects.get_or_create(
        token=request.auth, key=key, defaults={"fingerprint": fingerprint}
    )
    if keyed.fingerprint != fingerprint:
        raise errors.KeyReused(_("This key was used for another request. Use a new key."))
    return keyed


def cipher_of(request: Request) -> Fernet:
    """Under the token, which is not stored, so that nothing on the server opens the answer."""
    return Fernet(base64.urlsafe_b64encode(hmac.digest(_token(request), b"answer", "sha256")))


def once(
    keyed: KeyedRequest,
    act: Callable[[], Response],
    cipher: Fernet | None,
    *,
    repeatable: bool,
    refusal_commits: bool,
) -> Response:
    """The change and its answer commit together, under a lock on which a twin request waits.

    A service that is itself `repeatable` runs before that lock, which on SQLite is the whole
    database's: it must not hold others up with an upload, or charge the wait to a device's clock.
    Where a `refusal_commits`, what the service wrote before it stays, as it does on a page: a
    wrong password's count, a spent code, a finding, a fresh draft.
    """
    if keyed.status:
        return _replay(keyed, cipher)
    if not repeatable:
        return _kept(keyed, act if refusal_commits else transaction.atomic(act), cipher)
    # Or a twin could find the work done, and be first to keep its answer that there was none.
    with submissions.turn("api", keyed.id):
        keyed.refresh_from_db()
        response = _replay(keyed, cipher) if keyed.status else _answer(act)
        return _kept(keyed, lambda: response, cipher)


def _kept(keyed: KeyedRequest, act: Callable[[], Response], cipher: Fernet | None) -> Response:
    with transaction.atomic():
        keyed = KeyedRequest.objects.select_for_update().get(id=keyed.id)
        if keyed.status:
            return _replay(keyed, cipher)
        response = _answer(act)
        keyed.status = response.status_code
        answer = JSONRenderer().render(response.data)
        keyed.answer = (cipher.encrypt(answer) if cipher else answer).decode()
        keyed.save(update_fields=["status", "answer"])
    return response


def prune_keys() -> None:
    KeyedRequest.objects.filter(received__lt=timezone.now() - LIFETIME).delete()


def _answer(act: Callable[[], Response]) -> Response:
    try:
        return act()
    except Exception as error:
        if response := errors.answer(error, {}):
            return response
        raise


def _replay(keyed: KeyedRequest, cipher: Fernet | None) -> Response:
    answer = cipher.decrypt(keyed.answer) if cipher else keyed.answer
    return Response(json.loads(answer), keyed.status, headers={"Idempotent-Replayed": "true"})


def _fingerprint(request: Request) -> str:
    """Over the parsed body, since a client draws a new multipart boundary each time."""
    data: Any = request.data
    body = dict(data.lists()) if isinstance(data, QueryDict) else dict(data)
    # Keyed by the token, which is not stored, so that the database lets nobody try passwords.
    token = _token(request)
    for name in _SECRETS & body.keys():
        body[name] = hmac.new(token, ascii(body[name]).encode(), "sha256").hexdigest()
    text = json.dumps([request.path, body], sort_keys=True, default=_plain)
    return hashlib.sha256(text.encode()).hexdigest()


def _token(request: Request) -> bytes:
    return request.headers["Authorization"].split()[-1].encode()


def _plain(value: Any) -> Any:
    if not isinstance(value, UploadedFile):
        return str(value)
    hasher = hashlib.sha256()
    for chunk in value.chunks():
        hasher.update(chunk)
    value.seek(0)
    return [value.name, hasher.hexdigest()]
