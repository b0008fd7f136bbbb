"""Template filters and tags that every page has."""

import html
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from django import template
from django.template.defaultfilters import truncatechars
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

register = template.Library()

_LONGEST_CELL = 160
_TONES = {
    "good": {"met", "passed", "approved", "issued", "finished", "ok", "valid"},
    "bad": {
        "not met",
        "failed",
        "rejected",
        "returned",
        "sent-back",
        "gap",
        "suspended",
        "withdrawn",
    },
    "warn": {
        "interrupted",
        "void",
        "review",
        "waiting",
        "paused",
        "unmeasured",
        "submitted",
        "under-review",
    },
    "busy": {"running", "stopped", "testing", "entered"},
}


@register.filter
def is_picture(name: str) -> bool:
    # The store brings Django's HTTP and ORM, which `gradelab eval` starts faster without.
    from audit import files

    return files.is_picture(name)


@register.filter
def is_video(name: str) -> bool:
    return name.lower().endswith((".mp4", ".webm"))


@register.filter
def say(text: Any) -> str:
    """A two-language text, or its dict, in the viewer's language."""
    zh, en = (text["zh"], text["en"]) if isinstance(text, Mapping) else (text.zh, text.en)
    return (zh or en) if _in_chinese() else (en or zh)


def _in_chinese() -> bool:
    return get_language().startswith("zh")


@register.filter
def commas(items: Iterable[object] | None) -> str:
    """A list for people to read, with the punctuation of their language."""
    return ("、" if _in_chinese() else ", ").join(map(str, items or ()))


def some(items: Iterable[object], most: int = 12) -> str:
    """The start of a long list, and how many it leaves out."""
    listed = list(items)
    left_out = len(listed) - most
    return commas(listed[:most]) + (_(" and %d more") % left_out if left_out > 0 else "")


def sentences(items: Iterable[str]) -> str:
    return ("" if _in_chinese() else " ").join(items)


def semicolons(items: Iterable[str]) -> str:
    return ("；" if _in_chinese() else "; ").join(items)


@register.simple_tag
def colon() -> str:
    return "：" if _in_chinese() else ": "


@register.filter
def at(mapping: Mapping[Any, Any], key: Any) -> Any:
    return mapping.get(key)


@register.filter
def moment(time: datetime | None) -> str:
    return f"{timezone.localtime(time):%Y-%m-%d %H:%M:%S}" if time else ""


@register.filter
def clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


@register.filter
def tone(state: str) -> str:
    return next((name for name, states in _TONES.items() if state in states), "plain")


@register.simple_tag
def badge(state: str, label: str) -> str:
    """A status, by word and colour together."""
    return format_html('<span class="badge {}">{}</span>', tone(state), label)


@register.simple_tag
def table_rows(rows: Iterable[Iterable[Any]] | None, *, whole: object) -> str:
    """For `parts/table.html`. A template's loop would take ten times as long."""

    def shown(cell: Any) -> str:
        if isinstance(cell, dict):
            return format_html('<span class="badge {tone}">{text}</span>', **cell)
        text = str(cell) if whole else truncatechars(cell, _LONGEST_CELL)
        return text if isinstance(text, SafeString) else html.escape(text)

    lines = (f"<tr><td>{'</td><td>'.join(map(shown, row))}</td></tr>" for row in rows or ())
    return SafeString("".join(lines))
