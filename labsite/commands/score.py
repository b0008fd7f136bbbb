"""`gradelab score`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from labsite.commands import files

if TYPE_CHECKING:
    from methods.levels.offline.scoresheet import ScoredRow, Scoresheet


@click.command()
@files.file_argument
@click.option("--task", type=click.Choice(["summary", "translation", "code"]), required=True)
@click.option(
    "--language",
    type=click.Choice(["python", "javascript", "sql"], case_sensitive=False),
    help="The language of the code, for --task code.",
)
@click.option(
    "--tokens",
    type=click.Choice(["word", "char"]),
    help="Compare words or characters. Default: word for summary, char for translation.",
)
@files.encoding_option
@files.json_option
def score(
    file: Path,
    task: str,
    language: str | None,
    tokens: str | None,
    encoding: str | None,
    as_json: bool,
) -> None:
    """Score summaries (ROUGE-L) or translations (BLEU) as GB/Z 177.3 does, or code (RoES).

    FILE is a table with the columns id, source, reference and output, and optionally alpha and
    seconds. For code it has id, reference and output.
    """
    if task == "code":
        if language is None or tokens:
            raise click.UsageError("--task code needs --language, and takes no --tokens.")
        return _score_code(file, language, encoding, as_json)
    if language:
        raise click.UsageError("--language is for --task code.")

    from evaluations.packs import load_standard
    from methods.levels.offline.scoresheet import COLUMNS, score_rows

    rows = files.read_file(file, COLUMNS, encoding)
    sheet = score_rows(load_standard("gbz-177.3"), rows, task, tokens)
    sheet.notes += files.unread_notes(rows)
    if as_json:
        files.echo_json({"task": task, **_document(sheet)})
    else:
        _echo(sheet)


def _score_code(file: Path, language: str, encoding: str | None, as_json: bool) -> None:
    from common.stats import sets
    from methods.coding.code_sheet import COLUMNS, score_code
    from methods.coding.rules import roes

    rows = files.read_file(file, COLUMNS, encoding)
    scores = score_code(rows, language)
    mean, notes = sets.mean([row.score for row in scores.values()]), files.unread_notes(rows)
    keys = ("id", "score", "recall", "similarity", "edits")
    table = [(name, s.score, s.recall, s.similarity, s.edits) for name, s in scores.items()]
    if as_json:
        about = {"task": "code", "language": language, "samples": len(table), "mean": mean}
        listed = [dict(zip(keys, row, strict=True)) for row in table]
        files.echo_json({**about, "notes": notes, "scorers": [roes.scorer()], "rows": listed})
    else:
        files.echo_table(table, keys)
        files.echo_table([["samples", len(table)], ["mean", mean]])
        files.echo_notes(notes)


def _document(sheet: "Scoresheet") -> dict[str, object]:
    return {
        "convention": sheet.variant,
        "samples": len(sheet.rows),
        "mean": sheet.mean,
        "enhanced": sheet.enhanced,
        "enhanced_range": sheet.enhanced_range,
        "speed": sheet.speed,
        "interval": sheet.interval,
        "interval_of": sheet.basis,
        "verdict": sheet.verdict,
        "sensitive_to": sheet.sensitive_to,
        "notes": sheet.notes,
        "scorers": sheet.scorers,
        "rows": [
            {
                "id": row.id,
                "score": row.scores[sheet.variant],
                "alpha": row.alpha,
                "cosine": row.proposal.cosine if row.proposal else None,
                "reasons": row.proposal.reasons if row.proposal else [],
            }
            for row in sheet.rows
        ],
    }


def _echo(sheet: "Scoresheet") -> None:
    files.echo_table(
        ([row.id, f"{row.scores[sheet.variant]:.4f}", row.alpha, _why(row)] for row in sheet.rows),
        ["id", "score", "alpha", "note"],
    )
    interval = sheet.interval and "{} to {} (95 %, of {})".format(*sheet.interval, sheet.basis)
    files.echo_table(
        [
            ["convention", sheet.variant],
            ["samples", len(sheet.rows)],
            ["mean", sheet.mean],
            ["enhanced", sheet.enhanced],
            ["interval", interval],
            ["speed", None if sheet.speed is None else f"{sheet.speed} characters a second"],
            ["verdict", sheet.verdict],
        ]
    )
    files.echo_notes(sheet.notes)


def _why(row: "ScoredRow") -> str:
    from methods.levels.alpha.proposal import describe

    return " ".join(map(describe, row.proposal.reasons)) if row.proposal else ""
