"""What programs rely on. After a change that is meant, run this with UPDATE_SNAPSHOTS=1."""

import json
import os
from pathlib import Path

import click
import pytest
from django.urls import URLResolver, get_resolver, reverse

from labsite.cli import main

SNAPSHOTS = Path(__file__).parents[1] / "snapshots"


def routes(_client):
    def walk(patterns, path="", namespace=""):
        for each in patterns:
            if isinstance(each, URLResolver):
                inner = f"{each.namespace}:" if each.namespace else namespace
                yield from walk(each.url_patterns, path + str(each.pattern), inner)
            else:
                yield f"/{path}{each.pattern} {namespace}{each.name}\n"

    return "".join(sorted(walk(get_resolver().url_patterns)))


def openapi(client):
    schema = json.loads(client.get(reverse("api:schema"), {"format": "json"}).getvalue())
    return json.dumps(schema, ensure_ascii=False, indent=1, sort_keys=True) + "\n"


def commands(_client):
    top = click.Context(main, info_name="gradelab", terminal_width=100)
    each = (
        click.Context(main.get_command(top, name), top, name) for name in main.list_commands(top)
    )
    return "".join(f"{context.get_help()}\n\n" for context in (top, *each))


@pytest.mark.parametrize(
    ("name", "describe"),
    [("routes.txt", routes), ("openapi.json", openapi), ("commands.txt", commands)],
)
def test_the_public_surface_is_as_pinned(lab, client, name, describe):
    client.force_login(lab.tester)
    if os.environ.get("UPDATE_SNAPSHOTS"):
        (SNAPSHOTS / name).write_text(describe(client), encoding="utf-8")
    assert describe(client) == (SNAPSHOTS / name).read_text(encoding="utf-8")
