"""The `gradelab` command."""

import atexit
import gc
from typing import Any

import click

from common.errors import Refusal
from labsite.commands import hooks
from labsite.commands.agreement import agreement
from labsite.commands.audit import audit
from labsite.commands.backup import backup, recovery_key, restore
from labsite.commands.demo import demo
from labsite.commands.doctor import doctor
from labsite.commands.environment import environment
from labsite.commands.practice import practice_phone
from labsite.commands.reset_password import reset_password
from labsite.commands.rootcause import rootcause
from labsite.commands.score import SCORINGS, score
from labsite.commands.serve import serve
from labsite.commands.standard import standard
from labsite.commands.verify import verify
from labsite.commands.worker import beat, worker

# Skips the garbage collection at exit, which takes a tenth of a short command's time.
atexit.register(gc.freeze)


class _BadInput(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise _BadInput(str(refusal)) from refusal


@click.group(
    cls=_Commands,
    commands=[
        serve,
        worker,
        beat,
        doctor,
        backup,
        restore,
        recovery_key,
        reset_password,
        demo,
        audit,
        environment,
        agreement,
        rootcause,
        standard,
        verify,
        practice_phone,
        *([score] if SCORINGS else []),
        *(command for cli in hooks.of_methods() for command in cli.commands),
    ],
)
@click.version_option(package_name="gradelab")
def main() -> None:
    """Grade AI products against published standards."""
