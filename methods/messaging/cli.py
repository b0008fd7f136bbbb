"""`gradelab practice-agent`."""

import click

from labsite.commands.hooks import CommandLine
from labsite.commands.practice import port_option, until_stopped
from methods.messaging.practice.faults import FAULTS

_ASKED = {
    "address": "Server root",
    "chatbot_id": "Chatbot id",
    "app_id": "appId",
    "secret": "Password, appKey or bearer token",
    "callback_token": "Callback token",
}
_UNUSED = {"mobile": ("callback_token",), "telecom": (), "gsma": ("app_id", "callback_token")}
_FAULT_LIST = "\n".join(f"{name:15} {fault.does}" for name, fault in FAULTS.items())


@click.command("practice-agent", epilog=f"\b\nFaults:\n{_FAULT_LIST}")
@port_option(4725)
@click.option("--dialect", type=click.Choice(list(_UNUSED)), default="telecom", show_default=True)
@click.option("--address", help="The server root on the connection page.")
@click.option("--chatbot-id")
@click.option("--app-id")
@click.option("--secret", envvar="GRADELAB_AGENT_SECRET", show_envvar=True)
@click.option("--callback-token", envvar="GRADELAB_AGENT_CALLBACK_TOKEN", show_envvar=True)
@click.option(
    "--fault",
    "faults",
    type=click.Choice(list(FAULTS)),
    multiple=True,
    metavar="NAME",
    help="Break one rule. May be repeated.",
)
def practice_agent(port: int, dialect: str, faults: tuple[str, ...], **given: str | None) -> None:
    """Serve a simulated 5G messaging agent on this computer.

    It prints its webhook, and then asks for whatever it still needs from the connection page.
    """
    from methods.messaging.practice import agent, transport

    line = agent.serve(port, faults).line
    click.echo(f"A simulated agent's webhook is at {line.url}")
    answers = dict.fromkeys(_UNUSED[dialect], "")
    for name, question in _ASKED.items():
        if name not in answers:
            answers[name] = (given[name] or click.prompt(question)).strip()
    answers["address"] = answers["address"].rstrip("/").removesuffix("/rcs/bot/v1")
    line.connect(transport.Account(dialect=dialect, **answers))
    click.echo("It is connected. Stop it with Ctrl+C.")
    until_stopped()


CLI = CommandLine(commands=[practice_agent], requirement_fields=("force", "provisional"))
