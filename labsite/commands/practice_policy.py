"""`gradelab practice-policy`."""

import threading
from contextlib import suppress

import click

from accounts.errors import Refusal


@click.command("practice-policy")
@click.option("--port", type=click.IntRange(0, 65535), default=4730, show_default=True)
@click.option("--idle", is_flag=True, help="Answer properly, and do nothing.")
def practice_policy(port: int, idle: bool) -> None:
    """Serve a scripted robot policy on this computer, to try simulation without a maker's."""
    from devices.adapters.simulator.library import missing_extra

    if advice := missing_extra():
        raise Refusal(advice)
    from devices.practice.policy.server import PracticePolicy

    with PracticePolicy(port, idle) as policy, suppress(KeyboardInterrupt):
        click.echo(f"A practice policy is at {policy.url}. Stop it with Ctrl+C.")
        threading.Event().wait()
