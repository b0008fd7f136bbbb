"""`gradelab practice-coder`."""

import threading
from contextlib import suppress
from itertools import cycle

import click


@click.command("practice-coder")
@click.option("--port", type=click.IntRange(0, 65535), default=4728, show_default=True)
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
    from devices.practice.coder import PracticeCoder

    script = cycle([each for fault in faults for each in [""] * (every - 1) + [fault]])
    with PracticeCoder(port, faults=script, pause=0.02) as coder, suppress(KeyboardInterrupt):
        click.echo(f"Simulated models are at {coder.url}: {', '.join(coder.models)}.")
        click.echo("Stop them with Ctrl+C.")
        threading.Event().wait()
