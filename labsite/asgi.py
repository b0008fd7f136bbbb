"""The web application: static files, a request size limit, Django, gateways and live pages."""

import os
from importlib import import_module
from pkgutil import resolve_name
from typing import Any

import django
from channels.auth import AuthMiddlewareStack
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import AllowedHostsOriginValidator
from django.conf import settings
from servestatic import ServeStaticASGI

from evaluations import registry
from labsite.handler import Handler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "labsite.settings")
django.setup(set_prefix=False)
_django = Handler()


async def _limited(scope: dict[str, Any], receive: Any, send: Any) -> None:
    """Django spools a whole body to disk before any view could refuse it."""
    headers = dict(scope["headers"])
    if settings.BEHIND_TLS:
        # A proxy that sends no such header must not be answered with endless redirects.
        scope["scheme"] = "http" if headers.get(b"x-forwarded-proto") == b"http" else "https"
    limit = settings.REQUEST_LIMIT
    if scope["path"].startswith("/verify/"):
        # With room for the form around the file.
        limit = settings.PUBLIC_UPLOAD_LIMIT + 2**16
    if b"transfer-encoding" in headers:
        await _refuse(send, 411, "请求须带 Content-Length。 The request needs a Content-Length.")
    elif int(headers.get(b"content-length", 0)) > limit:
        size = f"{limit // 2**20} MB"
        await _refuse(send, 413, f"一次最多上传 {size}。 An upload can be {size} at most.")
    else:
        await _django(scope, receive, send)


async def _refuse(send: Any, status: int, message: str) -> None:
    headers = [(b"content-type", b"text/plain; charset=utf-8")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": message.encode()})


_http = ServeStaticASGI(_limited, root=settings.ASSETS / "static", prefix="static/")
for _spec in registry.installed().values():
    if (_spec.folder / "static").is_dir():
        _http.add_files(str(_spec.folder / "static"), prefix="static/")


async def _routed(scope: dict[str, Any], receive: Any, send: Any) -> None:
    matching = (app for start, app in gateways.items() if scope["path"].startswith(start))
    await next(matching, _http)(scope, receive, send)


# Imported by name, since models can be loaded only now that Django is set up.
gateways = {
    start: resolve_name(name)()
    for spec in registry.installed().values()
    for start, name in spec.gateways.items()
}
_live = AuthMiddlewareStack(URLRouter(import_module("devices.live").routes))
application = ProtocolTypeRouter({"http": _routed, "websocket": AllowedHostsOriginValidator(_live)})
