"""`gradelab standard`."""

import json

import click


@click.command()
@click.argument("name")
@click.option("--json", "as_json", is_flag=True, help="Print JSON in place of a table.")
def standard(name: str, as_json: bool) -> None:
    """List the requirements of a standard, such as gbz-177.3."""
    from tabulate import tabulate

    from evaluations.packs import load_standard

    pack = load_standard(name)
    rows = [
        {"id": r.id, "side": r.side, "level": r.level, "method": r.method, "text": r.text.en}
        for r in pack.requirements
    ]
    for row, requirement in zip(rows, pack.requirements, strict=True):
        if pack.method == "messaging":
            row |= requirement.model_dump(include={"force", "provisional"})
    if as_json:
        click.echo(json.dumps({"standard": pack.id, "requirements": rows}, indent=2))
    else:
        click.echo(f"{pack.designation}: {pack.title.en}\n{pack.provenance.en}\n")
        shown = [{key: value for key, value in row.items() if value != ""} for row in rows]
        click.echo(tabulate(shown, "keys", maxcolwidths=60 if rows else None))
