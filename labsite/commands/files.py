"""What the commands that work on a table share."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from common.errors import Refusal
from common.errors import gettext as _

if TYPE_CHECKING:
    from common.tables import Column, Row

file_argument = click.argument("file", type=click.Path(readable=False, path_type=Path))
encoding_option = click.option(
    "--encoding", help="A text file's encoding, if not UTF-8, UTF-16 or GB18030."
)
json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print JSON in place of a table."
)


def read_file(
    file: Path, columns: Sequence["Column"], encoding: str | None, **options: Any
) -> list["Row"]:
    from common.tables import read_table

    name = click.format_filename(file)
    return read_table(read_bytes(file), name, columns, encoding=encoding, **options)


def read_bytes(file: Path) -> bytes:
    """One byte past the limit at most, which is enough for the reader to refuse it."""
    from common.tables import MAX_BYTES

    try:
        with file.open("rb") as stream:
            return stream.read(MAX_BYTES + 1)
    except OSError as error:
        names = {"file": click.format_filename(file), "cause": error.strerror}
        raise Refusal(_("%(file)s cannot be read: %(cause)s.") % names) from error


def unread_notes(rows: Sequence["Row"]) -> list[str]:
    """Makes a misspelt optional column visible, and a row that was taken for totals."""
    from common.tables import not_read

    return not_read(rows)


def echo_json(document: dict[str, object]) -> None:
    click.echo(json.dumps(document, indent=2, default=float))


def echo_table(rows: Iterable[Sequence[object]], header: Sequence[str] = ()) -> None:
    from tabulate import tabulate

    cells = [["–" if cell is None else printable(str(cell)) for cell in row] for row in rows]
    style = "simple" if header else "plain"
    click.echo(tabulate(cells, header, style, disable_numparse=True) + "\n")


def echo_notes(notes: Iterable[str]) -> None:
    for note in notes:
        click.echo(printable(note))


def printable(text: str) -> str:
    """A file's control characters must not reach the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
