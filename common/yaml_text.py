"""YAML that people type, such as a script or a profile. Its values stay text until validated."""

import re
from collections.abc import Mapping
from typing import Any

import yaml

from common.errors import Refusal
from common.errors import gettext as _
from common.tables.text import unfenced

# Under what a spreadsheet's cell holds.
MOST_CHARACTERS = 30_000
_DEEPEST = 10
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
# A line up to its first value, where text from a web page has no-break spaces.
_LEAD = re.compile(r"(?m)^[ \xa0-]*+(?:\w++:\xa0)?")
_TYPE_NAME = re.compile(r"(constrained-)?(str|int|float|bool|decimal)|[\w-]*\[.*\]")


def load(text: str) -> Any:
    """Lists, mappings, texts and None, so that `on`, `07` and `7:30` arrive as they were typed."""
    if len(text) > MOST_CHARACTERS:
        raise Refusal(_("This is longer than %d characters.") % MOST_CHARACTERS)
    text = tidied(text)
    try:
        root = yaml.compose(text, _Loader)
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        message = _("This is not valid YAML. Check its indentation, quotes and brackets.")
        mark = getattr(error, "problem_mark", None)
        if mark and text[mark.index : mark.index + 1] == "\t":
            message = _("YAML takes no tabs. Put spaces in their place.")
        raise (_refusal(mark, message) if mark else Refusal(message)) from None
    return _value(root) if root else None


def tidied(text: str) -> str:
    """Without what copying from a chat or a web page adds. Lines keep their numbers."""
    return _LEAD.sub(lambda lead: lead[0].replace("\xa0", " "), unfenced(text))


def dump(value: Any) -> str:
    """Innermost lists and mappings go on one line."""
    return yaml.dump(
        value,
        Dumper=_Dumper,
        allow_unicode=True,
        sort_keys=False,
        default_flow_style=None,
        width=MOST_CHARACTERS,
    ).strip()


def fault(error: Mapping[str, Any]) -> str:
    """One of pydantic's errors, in words that can be translated."""
    limits = error.get("ctx", {})
    match error["type"]:
        case "value_error":
            return str(limits["error"])
        case "missing" | "too_short" | "string_too_short" | "union_tag_not_found":
            return _("This is needed.")
        case "extra_forbidden":
            return _("There is no such field. Check its spelling.")
        case "string_too_long":
            return _("This is longer than %d characters.") % limits["max_length"]
        case "too_long":
            return _("Give at most %d items.") % limits["max_length"]
        case "string_pattern_mismatch":
            return _("Use letters, digits, dots and underscores only.")
        case "literal_error" | "enum" | "union_tag_invalid":
            choices = limits.get("expected") or limits["expected_tags"]
            return _("Write %s.") % choices.replace(" or ", ", ")
        case "greater_than" | "greater_than_equal" | "less_than" | "less_than_equal":
            [(bound, limit)] = limits.items()
            sign = {"gt": ">", "ge": "≥", "lt": "<", "le": "≤"}[bound]
            return _("Write a number %(sign)s %(limit)s.") % {"sign": sign, "limit": limit}
    expected = {
        "string": _("Write a text, in quotes if it has brackets."),
        **dict.fromkeys(("tuple", "list", "set", "frozen"), _("Write a list, like [a, b].")),
        "int": _("Write a whole number."),
        "bool": _("Write true or false."),
        **dict.fromkeys(("float", "decimal", "finite"), _("Write a number.")),
        **dict.fromkeys(("model", "dict"), _("Write names with values, like {name: value}.")),
    }
    return expected.get(error["type"].partition("_")[0], _("This value cannot be used here."))


def place(error: Mapping[str, Any]) -> str:
    """Where one of pydantic's errors is, counted from 1, without its names for a union's types."""
    parts = (part + 1 if isinstance(part, int) else part for part in error["loc"])
    return ".".join(str(part) for part in parts if not _TYPE_NAME.fullmatch(str(part)))


class _Loader(yaml.SafeLoader):
    """Reads {en: Is it on?}, as YAML allows. PyYAML ends a text in brackets at a question mark.

    libyaml does not, but it refuses {a:[b]}.
    """

    in_plain_text = False
    depth = 0

    def get_event(self) -> Any:
        event = super().get_event()
        self.depth += isinstance(event, yaml.CollectionStartEvent)
        self.depth -= isinstance(event, yaml.CollectionEndEvent)
        if self.depth > _DEEPEST:
            raise _refusal(event.start_mark, _("This is nested deeper than %d levels.") % _DEEPEST)
        if getattr(event, "anchor", None) or getattr(event, "tag", None):
            message = _("Anchors, aliases and tags are not read. Quote a text with &, * or !.")
            raise _refusal(event.start_mark, message)
        if _NOT_TEXT.search(getattr(event, "value", "")):
            raise _refusal(event.start_mark, _("This holds a character that is not text."))
        return event

    def scan_plain(self) -> Any:
        self.in_plain_text = True
        token = super().scan_plain()
        self.in_plain_text = False
        return token

    def peek(self, index: int = 0) -> str:
        # Only where the text ends is decided by peeking. Its characters are copied as they are.
        character: str = super().peek(index)
        return "a" if character == "?" and self.in_plain_text else character


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        if not value.isprintable():
            # Code reads best as a block. Only double quotes keep every other kind of break.
            style = "|" if value.replace("\n", "").isprintable() else '"'
        return super().represent_scalar(tag, value, style)

    def write_literal(self, text: str) -> None:
        super().write_literal(text)
        # A form strips its text, so a last block's final line break needs the end marker after it.
        self.open_ended = text.endswith("\n")


def _value(node: yaml.Node) -> Any:
    if isinstance(node, yaml.ScalarNode):
        return None if node.tag.endswith(":null") else node.value
    if isinstance(node, yaml.SequenceNode):
        return [_value(item) for item in node.value]
    mapping = {}
    for key, item in node.value:
        if not isinstance(key, yaml.ScalarNode) or key.value in mapping:
            raise _refusal(key.start_mark, _("Give each field once, under a plain name."))
        mapping[key.value] = _value(item)
    return mapping


def _refusal(mark: Any, message: str) -> Refusal:
    return Refusal(_("Line %(line)d: %(message)s") % {"line": mark.line + 1, "message": message})
