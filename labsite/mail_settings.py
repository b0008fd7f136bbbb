"""Django's mail settings, from the variables listed in docs/operation.md."""

from collections.abc import Mapping
from dataclasses import dataclass
from email.utils import parseaddr

from common.errors import Refusal

_PORTS = {"starttls": 587, "tls": 465, "none": 25}


@dataclass(frozen=True)
class MailServer:
    host: str = ""
    port: int = 0
    security: str = ""
    user: str = ""
    password: str = ""
    sender: str = ""


def mail_server(environment: Mapping[str, str]) -> MailServer:
    def given(name: str) -> str:
        return environment.get(f"GRADELAB_MAIL_{name}", "").strip()

    if not given("HOST"):
        return MailServer()
    security = given("SECURITY").lower() or "starttls"
    if security not in _PORTS:
        raise Refusal("GRADELAB_MAIL_SECURITY must be starttls, tls or none.")
    port = given("PORT") or str(_PORTS[security])
    if not (port.isdecimal() and 0 < int(port) < 2**16):
        raise Refusal("GRADELAB_MAIL_PORT must be a number from 1 to 65535.")
    sender = given("FROM") or given("USER")
    if not all(parseaddr(sender)[1].partition("@")):
        raise Refusal("Set GRADELAB_MAIL_FROM to the address that the lab's mail comes from.")
    password = environment.get("GRADELAB_MAIL_PASSWORD", "")
    return MailServer(given("HOST"), int(port), security, given("USER"), password, sender)
