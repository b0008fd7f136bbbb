"""The `gradelab practice-*` commands, which serve a simulated device on loopback."""

import json
import threading
from collections.abc import Callable
from contextlib import suppress
from itertools import cycle
from typing import Any

import click

from common.errors import Refusal


def port_option(default: int) -> Callable[[Any], Any]:
    return click.option("--port", type=click.IntRange(0, 65535), default=default, show_default=True)


def until_stopped() -> None:
    with suppress(KeyboardInterrupt):
        threading.Event().wait()


@click.command("practice-phone")
@port_option(4724)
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

    with PracticePhone(port, speed) as phone:
        click.echo(f"A simulated phone is at {phone.url}. Stop it with Ctrl+C.")
        until_stopped()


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
    from methods.coding.practice import PracticeCoder

    script = cycle([each for fault in faults for each in [""] * (every - 1) + [fault]])
    with PracticeCoder(port, faults=script, pause=0.02) as coder:
        click.echo(f"Simulated models are at {coder.url}: {', '.join(coder.models)}.")
        click.echo("Stop them with Ctrl+C.")
        until_stopped()


@click.command("practice-policy")
@port_option(4730)
@click.option("--idle", is_flag=True, help="Answer properly, and do nothing.")
def practice_policy(port: int, idle: bool) -> None:
    """Serve a scripted robot policy on this computer, to try simulation without a maker's."""
    from methods.robots.adapters.simulator.library import missing_extra

    if advice := missing_extra():
        raise Refusal(advice)
    from methods.robots.practice.server import PracticePolicy

    with PracticePolicy(port, idle) as policy:
        click.echo(f"A practice policy is at {policy.url}. Stop it with Ctrl+C.")
        until_stopped()
