"""`gradelab practice-coder`, `gradelab score --task code`, and the sandbox's check."""

from itertools import cycle
from pathlib import Path

import click

from labsite.commands import files
from labsite.commands.hooks import Check, CommandLine, Scoring
from labsite.commands.practice import port_option, until_stopped


@click.command("practice-coder")
@port_option(4728)
@click.option(
    "--fault",
    "faults",
    type=click.Choice(["429", "500", "cut", "unfinished", "malformed", "empty"]),
    multiple=True,
    help="A fault to give. Several take turns.",
)
@click.option(
    "--every",
    type=click.IntRange(1, 10_000),
    default=5,
    show_default=True,
    help="One request in so many gets a fault.",
)
def practice_coder(port: int, faults: tuple[str, ...], every: int) -> None:
    """Serve simulated code assistants and judges on this computer, to try runs without a model."""
    from methods.coding.practice.server import PracticeCoder

    script = cycle([each for fault in faults for each in [""] * (every - 1) + [fault]])
    with PracticeCoder(port, faults=script, pause=0.02) as coder:
        click.echo(f"Simulated models are at {coder.url}: {', '.join(coder.models)}.")
        click.echo("Stop them with Ctrl+C.")
        until_stopped()


def _score(
    file: Path, task: str, language: str | None, encoding: str | None, as_json: bool
) -> None:
    if language is None:
        raise click.UsageError("--task code needs --language.")
    from common.stats import sets
    from methods.coding.code_sheet import COLUMNS, score_code
    from methods.coding.rules import roes

    rows = files.read_file(file, COLUMNS, encoding)
    scores = score_code(rows, language)
    mean, notes = sets.mean([row.score for row in scores.values()]), files.unread_notes(rows)
    keys = ("id", "score", "recall", "similarity", "edits")
    table = [(name, s.score, s.recall, s.similarity, s.edits) for name, s in scores.items()]
    if as_json:
        about = {"task": task, "language": language, "samples": len(table), "mean": mean}
        listed = [dict(zip(keys, row, strict=True)) for row in table]
        files.echo_json(
            {**about, "notes": notes, "scorers": [roes.scorer(language)], "rows": listed}
        )
    else:
        files.echo_table(table, keys)
        files.echo_table([["samples", len(table)], ["mean", mean]])
        files.echo_notes(notes)


def _sandbox() -> str:
    """A lab need not install every toolchain, so a missing one is named and is no fault."""
    from methods.coding import execution
    from methods.coding.execution import environments, lint
    from methods.coding.rules.languages import LANGUAGES

    ready, missing = [], []
    for language in execution.RUNNERS:
        try:
            lint.scorer(language)
            execution.require_sandbox(language)
        except execution.NoToolchain as lack:
            missing.append(f"Not {LANGUAGES[language].title}: {lack}")
        else:
            ready.append(LANGUAGES[language].title)
    prepared = "; ".join(map(environments.described, environments.names())) or "none"
    listed = f"Environments in {environments.root()}: {prepared}."
    return " ".join([f"runs and lints {', '.join(ready)}.", *missing, listed])


class _Languages(click.Choice[str]):
    """Found on use, so that other commands start without the parsers."""

    def __init__(self) -> None:
        self.case_sensitive = False

    @property
    def choices(self) -> tuple[str, ...]:  # type: ignore[override]
        from methods.coding.rules.languages import LANGUAGES

        return tuple(name for name, each in LANGUAGES.items() if each.parser)


_LANGUAGE = click.Option(
    ["--language"],
    type=_Languages(),
    metavar="LANGUAGE",
    help="The language of the code, such as python or java, for --task code.",
)
CLI = CommandLine(
    commands=[practice_coder],
    checks=[
        Check("sandbox", _sandbox, "Install bubblewrap and Node.js, and allow user namespaces.")
    ],
    scoring=Scoring(["code"], _score, "code (RoES)", "id, reference and output", [_LANGUAGE]),
)
