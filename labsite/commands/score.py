"""`gradelab score`, whose tasks and options come from the methods."""

from typing import Any

import click

from labsite.commands import files, hooks

SCORINGS = [cli.scoring for cli in hooks.of_methods() if cli.scoring]
_BY_TASK = {task: scoring for scoring in SCORINGS for task in scoring.tasks}


def _help() -> str:
    columns = (
        f"For {' and '.join(each.tasks)} it has {each.columns}."
        if place
        else f"FILE is a table with the columns {each.columns}."
        for place, each in enumerate(SCORINGS)
    )
    return f"Score {', or '.join(each.what for each in SCORINGS)}.\n\n{' '.join(columns)}"


@click.command(
    help=_help(),
    params=[
        click.Option(["--task"], type=click.Choice(list(_BY_TASK)), required=True),
        *sorted((o for each in SCORINGS for o in each.options), key=lambda option: option.opts),
    ],
)
@files.file_argument
@files.encoding_option
@files.json_option
def score(**given: Any) -> None:
    chosen = _BY_TASK[given["task"]]
    for other in SCORINGS:
        for option in () if other is chosen else other.options:
            if given.pop(str(option.name)):
                tasks = " or ".join(other.tasks)
                raise click.UsageError(f"{option.opts[0]} is for --task {tasks}.")
    chosen.run(**given)
