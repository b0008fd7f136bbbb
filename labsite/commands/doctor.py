import click

from common.errors import Refusal
from labsite.commands import files, hooks

_CORE = [
    "database",
    "broker",
    "workers",
    "self-service",
    "storage",
    "recovery",
    "signing",
    "timestamps",
    "sign-on",
    "fonts",
    "sound",
]
*_NAMES, _LAST = _CORE + [check.name for check in hooks.method_checks()]
_HELP = f"""Try what the lab depends on, and say how to mend each fault. Exits 1 on any.

CHECKS are all of these by default: {", ".join(_NAMES)} and {_LAST}. `this-worker` asks for a worker
on this very computer.
"""


@click.command(help=_HELP)
@click.argument("checks", nargs=-1)
@files.json_option
def doctor(checks: tuple[str, ...], as_json: bool) -> None:
    from labsite.startup import start_django

    start_django()
    from labsite import diagnosis

    if unknown := set(checks) - diagnosis.BY_NAME.keys():
        raise Refusal(
            f"There is no check {min(unknown)}. Choose from: {', '.join(diagnosis.BY_NAME)}."
        )
    found = {}
    for name in checks or (check.name for check in diagnosis.CHECKS):
        ok, detail = diagnosis.examine(name)
        found[name] = {"ok": ok, "detail": detail}
        if not as_json:
            click.echo(f"{'ok' if ok else 'FAULT':6}{name + ' ':12}{detail}")
    healthy = all(each["ok"] for each in found.values())
    if as_json:
        files.echo_json({"ok": healthy, "checks": found})
    if not healthy:
        raise SystemExit(1)
