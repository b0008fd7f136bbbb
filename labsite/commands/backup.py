"""`gradelab backup`, `restore` and `recovery-key`."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import click

from common.errors import Refusal
from labsite.commands.audit import audit

_KEY_LENGTH = 2**12


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Write the database, evidence and keys to FILE, encrypted, while the lab works."""
    with _on_the_lab():
        from accounts import recovery
        from labsite.backup import archive

        index = archive.write(file)
    click.echo(f"Wrote {sum(index['rows'].values())} rows and {index['files']} files to {file}.")
    if public := recovery.public_key():
        click.echo(f"It is encrypted to the recovery key whose public half is {public}.")
    else:
        click.echo(
            f"Warning: only {recovery.waiting_path()} opens this backup, and it would be lost with "
            "this computer. Run `gradelab recovery-key FILE`, and keep FILE elsewhere.",
            err=True,
        )


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--key",
    type=click.File(encoding="utf-8-sig", errors="replace"),
    help="The file of the recovery key, or - to read it from the input.",
)
@click.pass_context
def restore(context: click.Context, file: Path, key: IO[str] | None) -> None:
    """Restore a backup into an empty data folder and database, then audit it."""
    with _on_the_lab():
        from accounts import recovery
        from labsite import startup
        from labsite.backup import archive

        index = archive.restore(file, recovery.parse(key.read(_KEY_LENGTH)) if key else None)
        startup.set_up()
    click.echo(f"Restored the lab as it was at {index['made']}.")
    context.invoke(audit)


@click.command("recovery-key")
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@click.option("--replace", is_flag=True, help="Make a new key although the lab has one.")
def recovery_key(file: Path, replace: bool) -> None:
    """Move the key that opens the backups to FILE, or print it with -. Keep it elsewhere."""
    with _on_the_lab():
        from accounts import recovery
        from labsite.startup import open_lab

        open_lab()
        if recovery.public_key() and not (replace or recovery.waiting()):
            raise Refusal("The lab has a key, which the server does not keep. See --replace.")
        key = recovery.prepare()
        if file == Path("-"):
            click.echo(recovery.as_file(key), nl=False)
        else:
            created = os.open(file, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600)
            with os.fdopen(created, "w") as output:
                output.write(recovery.as_file(key))
                output.flush()
                os.fsync(created)
        recovery.hand_over(actor=None, key=key)
    click.echo("This is the only copy. Keep it away from the server and the backups.", err=True)


@contextmanager
def _on_the_lab() -> Iterator[None]:
    from django.db import OperationalError
    from django.utils import translation

    from labsite.startup import start_django

    start_django()
    try:
        with translation.override("en"):
            yield
    except OSError as error:
        raise Refusal(f"{error.filename or 'A file'}: {error.strerror}.") from error
    except OperationalError as error:
        raise Refusal(f"The database failed: {error}") from error
