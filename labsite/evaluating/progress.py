"""Progress on standard error: one changing line in a terminal, and a line now and then in a log."""

import sys
import time

import click
from django.utils.translation import gettext as _

from labsite.commands.files import printable

_SECONDS_IN_A_LOG = 10


class Progress:
    def __init__(self, name: str, total: int) -> None:
        self._name, self._total = printable(name), total
        self._began = self._shown = time.monotonic()

    def show(self, done: int, *, last: bool = False) -> None:
        now, live = time.monotonic(), sys.stderr.isatty()
        if live or last or now - self._shown >= _SECONDS_IN_A_LOG:
            self._shown = now
            parts = {"name": self._name, "done": done, "all": self._total, "s": now - self._began}
            line = _("%(name)s: %(done)d of %(all)d in %(s).1f s") % parts
            click.echo("\r" * live + line, nl=last or not live, err=True)
