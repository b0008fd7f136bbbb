"""`make bench`: every benchmark behind a figure in the docs, one after another."""

import shlex
import subprocess
import sys

import click

_SERVERS = "python -m tools.servers python -m"


def _on_both(benchmark: str) -> list[str]:
    """On the embedded defaults, and on PostgreSQL and Redis."""
    return [f"python -m benchmarks.{benchmark}", f"{_SERVERS} benchmarks.{benchmark}"]


COMMANDS = {
    "startup": ["python -m benchmarks.startup"],
    "pages": ["python -m benchmarks.pages"],
    "kiwi": ["python -m benchmarks.kiwi"],
    "report": ["python -m benchmarks.report"],
    "bundle": ["python -m benchmarks.bundle"],
    "runs": ["python -m benchmarks.runs", f"{_SERVERS} benchmarks.runs --servers"],
    "endpoint": _on_both("endpoint --large"),
    "phone_cases": ["python -m benchmarks.phone_cases"],
    "messaging": ["python -m benchmarks.messaging", f"{_SERVERS} benchmarks.messaging --servers"],
    "robots": ["python -m benchmarks.robots"],
    "rootcause": ["python -m benchmarks.rootcause"],
    "bulk": _on_both("bulk --large"),
    "waits": _on_both("waits"),
    "backup": _on_both("backup --large"),
    "signing": _on_both("signing --large"),
    "interfaces": _on_both("interfaces"),
    "year": _on_both("year"),
    "voice": ["python -m benchmarks.voice --large"],
    "scale": [f"{_SERVERS} benchmarks.scale"],
    "load": ["python -m benchmarks.load --embedded", "python -m benchmarks.load"],
    "eval": ["python -m benchmarks.eval", "python -m benchmarks.eval DATA --cases 0"],
    "sandbox": ["python -m benchmarks.sandbox DATA"],
    "starter": ["python -m benchmarks.starter"],
    "text_metrics": ["python -m benchmarks.text_metrics DATA"],
    "sound": ["python -m benchmarks.sound"],
    "transcripts": ["python -m benchmarks.transcripts"],
    "alpha": ["env OMP_NUM_THREADS=1 python -m benchmarks.alpha DATA"],
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(COMMANDS)))
@click.option("--data", type=click.Path(exists=True, file_okay=False), help="The public data sets.")
def main(names: tuple[str, ...], data: str | None) -> None:
    """Run the named benchmarks, or all. Exits 1 if any fails or misses its aim."""
    values, failed = {"python": sys.executable, "DATA": data}, []
    for command in (command for name in names or COMMANDS for command in COMMANDS[name]):
        click.echo(f"\n## {command}\n")
        words = [values.get(word, word) for word in shlex.split(command)]
        if None in words:
            click.echo("Left out: it needs DATA=FOLDER.")
        elif subprocess.run(words).returncode:
            failed.append(command)
    if failed:
        sys.exit("\nFailed, or missed the aim:\n" + "\n".join(failed))


if __name__ == "__main__":
    main()
