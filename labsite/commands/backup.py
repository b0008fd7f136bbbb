"""`gradelab backup` and `gradelab restore`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from accounts.errors import Refusal
from labsite.commands.audit import audit


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Write the database, evidence and keys to FILE, while the lab works."""
    with _on_the_lab():
        from labsite.backup import archive

        index = archive.write(file)
    click.echo(f"Wrote {sum(index['rows'].values())} rows and {index['files']} files to {file}.")
    click.echo("It holds the lab's private keys and is not encrypted. Keep it safe.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.pass_context
def restore(context: click.Context, file: Path) -> None:
    """Restore a backup into an empty data folder and database, then audit it."""
    with _on_the_lab():
        from labsite import startup
        from labsite.backup import archive

        index = archive.restore(file)
        startup.set_up()
    click.echo(f"Restored the lab as it was at {index['made']}.")
    context.invoke(audit)


@contextmanager
def _on_the_lab() -> Iterator[None]:
    from django.db import OperationalError

    from labsite.startup import start_django

    start_django()
    try:
        yield
    except OSError as error:
        raise Refusal(f"{error.filename or 'A file'}: {error.strerror}.") from error
    except OperationalError as error:
        raise Refusal(f"The database failed: {error}") from error
