"""`gradelab practice-assistant`."""

import json

import click

from labsite.commands.hooks import CommandLine
from labsite.commands.practice import port_option, until_stopped


@click.command("practice-assistant")
@port_option(4726)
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
    from methods.voice.practice import OPTIONS, PracticeAssistant

    with PracticeAssistant(port, build, per_second=per_second) as made:
        click.echo(f"A simulated assistant, build {build}, is at {made.url}. Stop it with Ctrl+C.")
        click.echo(f"Register it with these options: {json.dumps(OPTIONS)}")
        until_stopped()


CLI = CommandLine(commands=[practice_assistant])
