"""`gradelab practice-phone` and `practice-assistant`."""

import threading
from contextlib import suppress

import click


@click.command("practice-phone")
@click.option("--port", type=click.IntRange(0, 65535), default=4724, show_default=True)
@click.option(
    "--speed",
    type=click.FloatRange(0.1, 1_000_000),
    default=40,
    show_default=True,
    help="Characters a second in its replies.",
)
def practice_phone(port: int, speed: float) -> None:
    """Serve a simulated phone on this computer, to try runs without hardware."""
    from devices.practice.phone import PracticePhone

    with PracticePhone(port, speed) as phone, suppress(KeyboardInterrupt):
        click.echo(f"A simulated phone is at {phone.url}. Stop it with Ctrl+C.")
        threading.Event().wait()


@click.command("practice-assistant")
@click.option("--port", type=click.IntRange(0, 65535), default=4726, show_default=True)
@click.option(
    "--build",
    type=click.Choice(["1.0", "1.1", "1.2"]),
    default="1.0",
    show_default=True,
    help="The later builds each break something.",
)
@click.option(
    "--per-second", type=click.IntRange(0), default=0, help="Answer 429 beyond this rate."
)
def practice_assistant(port: int, build: str, per_second: int) -> None:
    """Serve a simulated in-car voice assistant on this computer."""
    import json

    from devices.practice.assistant import OPTIONS, PracticeAssistant

    with PracticeAssistant(port, build, per_second=per_second) as made, suppress(KeyboardInterrupt):
        click.echo(f"A simulated assistant, build {build}, is at {made.url}. Stop it with Ctrl+C.")
        click.echo(f"Register it with these options: {json.dumps(OPTIONS)}")
        threading.Event().wait()
