"""`gradelab eval`: its options. `labsite.evaluating` does the work."""

import gc
import os
import sys
from fractions import Fraction
from pathlib import Path
from typing import Any

import click

from evaluations import registry
from labsite.commands import files

_SPECS = [spec for spec in registry.installed().values() if spec.evaluator]
_STANDARDS = sorted(
    p.parent.name for spec in _SPECS for p in spec.folder.glob("packs/*/standard.yaml")
)
_KINDS = sorted({kind for spec in _SPECS for kind in spec.endpoints}, reverse=True)
_INPUT = click.Path(readable=False, path_type=Path)
_INTERRUPTED = 130


def _rate(_context: object, _option: object, text: str | None) -> Fraction | None:
    if text is None:
        return None
    try:
        rate = Fraction(str(float(text.removesuffix("%")))) / (100 if text.endswith("%") else 1)
    except ValueError:
        rate = None
    if rate is None or not 0 <= rate <= 1:
        raise click.BadParameter("Give a share from 0 to 1, such as 0.8, or 80%.")
    return rate


def _writable(_context: object, _option: object, path: Path | None) -> Path | None:
    """Checked first, so that no run is paid for and then lost."""
    if path and not (path.exists() or (path.parent.is_dir() and os.access(path.parent, os.W_OK))):
        raise click.BadParameter(f"{path.parent} is not a folder that can be written to.")
    return path


def _output(name: str, help: str) -> Any:
    kind = click.Path(dir_okay=False, writable=True, path_type=Path)
    return click.option(name, type=kind, callback=_writable, help=help)


@click.command("eval")
@click.argument("cases")
@click.option("--standard", type=click.Choice(_STANDARDS), required=True)
@click.option(
    "--column",
    "columns",
    metavar="COLUMN=HEADING",
    multiple=True,
    help="Read a column of CASES from your own heading. Repeatable.",
)
@click.option("--endpoint", metavar="URL", help="The address of the product.")
@click.option("--kind", type=click.Choice(_KINDS), help="How the endpoint is asked.")
@click.option("--model", "models", metavar="NAME", multiple=True, help="Repeat it to compare.")
@click.option("--options", type=_INPUT, metavar="FILE", help="A device's options, as JSON.")
@click.option("--answers", type=_INPUT, metavar="FILE", help="Ready-made answers to check.")
@click.option(
    "--samples", type=click.IntRange(1, 100), metavar="K", help="Answers to each case; 1 if unset."
)
@click.option(
    "--concurrency",
    type=click.IntRange(1, 128),
    metavar="N",
    default=8,
    show_default=True,
    help="Cases at once.",
)
@click.option(
    "--skip",
    metavar="LABEL=VALUE",
    multiple=True,
    help="Leave out such cases, as with language=java,go. Repeatable.",
)
@click.option("--baseline", type=_INPUT, metavar="OLD.json", help="An earlier run's --json.")
@click.option("--fail-under", metavar="RATE", callback=_rate, help="Exit 1 below this pass rate.")
@_output("--html", "Write a page with expected against actual.")
@_output("--junit", "Write JUnit XML.")
@files.json_option
def evaluate(**given: Any) -> None:
    """Test a product on your own cases, with no lab. The result is no certificate.

    CASES is a file that a case set takes, or `starter`. The endpoint's key is read from
    GRADELAB_API_KEY or, for a chat endpoint, OPENAI_API_KEY. Exits 1 under --fail-under, and 2 for
    bad input or if an outage left a case undecided.
    """
    if (given["endpoint"] is None) == (given["answers"] is None):
        raise click.UsageError("Give either --endpoint or --answers.")
    if given["answers"] and (given["kind"] or given["models"] or given["options"]):
        raise click.UsageError("--kind, --model and --options are for --endpoint.")
    read = [Path(given["cases"]), given["answers"], given["options"], given["baseline"]]
    written = [path.resolve() for path in (given["html"], given["junit"]) if path]
    if len(set(written) - {path.resolve() for path in read if path}) < len(written):
        raise click.UsageError("Give --html and --junit files of their own.")
    # Modules, cases and results last to the end, so frequent collections would find nothing.
    gc.set_threshold(50_000)
    from labsite.evaluating import language

    with language.of_the_user():
        from labsite.evaluating import command

        try:
            sys.exit(command.run(command.Request(**given)))
        except KeyboardInterrupt:
            sys.exit(_INTERRUPTED)
