"""`gradelab grade`."""

from pathlib import Path

import click

from common.errors import gettext as _
from labsite.commands import files
from labsite.commands.standard import named_or_read


@click.command()
@files.file_argument
@click.option(
    "--standard", "name", required=True, help="The standard, such as gbz-177.3, or a pack's path."
)
@files.encoding_option
@files.json_option
def grade(file: Path, name: str, encoding: str | None, as_json: bool) -> None:
    """Check your own test results with the grader that the lab uses.

    FILE is a table with one row an attempt, in order, and the columns case, requirements and
    outcome. Some requirements also need kind, or speed with enrouge_l or enbleu.
    """
    from methods.levels.offline.attempt_table import COLUMNS
    from methods.levels.offline.selfcheck import self_check

    standard = named_or_read(name)
    rows = files.read_file(file, COLUMNS, encoding)
    check = self_check(standard, rows)
    results = check.grade.requirements
    notes = [
        _("This is a self-check: clause 6's coverage was not checked, nor were room conditions.")
        if standard.sides
        else _("This is a self-check: coverage was not checked."),
        *check.notes,
        *files.unread_notes(rows),
    ]
    if as_json:
        files.echo_json(
            {
                "standard": standard.id,
                "level": check.grade.level,
                "sides": check.grade.sides,
                "coverage_checked": False,
                "notes": notes,
                "requirements": {key: result.status for key, result in results.items()},
            }
        )
        return
    files.echo_table(
        (
            [r.id, r.side, r.level, results[r.id].status, r.title.get("en")]
            for r in standard.requirements
        ),
        ["requirement", "side", "level", "status", "title"],
    )
    files.echo_table([["level", check.grade.level], *check.grade.sides.items()])
    files.echo_notes(notes)
