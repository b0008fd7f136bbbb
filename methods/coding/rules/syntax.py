"""Code as syntax trees. Broken code has one too, with its errors marked."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from common.errors import Refusal
from common.errors import gettext as _

if TYPE_CHECKING:
    from tree_sitter import Language, Node

_PIECE = 512
_SURELY_QUICK = 4096
_SECONDS = 2
_COMMENTS = ("comment", "line_comment", "block_comment")


def parse(source: bytes, grammar: str) -> Node:
    """Refuses the rare text, such as one phrase repeated, whose errors take quadratic time."""
    # Imported on use, since `--help` lists the languages.
    from tree_sitter import Parser

    parser, deadline = Parser(_grammar(grammar)), time.thread_time() + _SECONDS

    def read(offset: int, _point: object) -> bytes:
        return source[offset : offset + _PIECE] if time.thread_time() < deadline else b""

    if len(source) > _SURELY_QUICK:
        # A trial: the tree of a text read in pieces would go on reading for each node's text.
        parser.parse(read)
        if time.thread_time() >= deadline:
            raise Refusal(_("This text is too far from code to be read as code."))
    return parser.parse(source).root_node


def whole_tree(source: bytes, grammar: str) -> Node | None:
    """None unless the code is free of errors."""
    with suppress(Refusal):
        root = parse(source, grammar)
        return None if root.has_error else root
    return None


def statements(code: str, grammar: str) -> list[str]:
    """The text of each at the top level, without the comments between them."""
    with suppress(Refusal):
        nodes = parse(source_of(code), grammar).named_children
        return [text_of(node) for node in nodes if node.type not in _COMMENTS]
    return [code]


def descendants(root: Node) -> Iterator[Node]:
    """In the order of the source."""
    waiting = [root]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(node.children)


def source_of(code: str) -> bytes:
    return code.encode(errors="replace")


def text_of(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def edited(code: str, edits: Iterable[tuple[Node, str]]) -> str:
    """With each node of its tree replaced by a text. An edit inside another is left out."""
    source, pieces, place = source_of(code), [], 0
    for node, text in sorted(edits, key=lambda edit: (edit[0].start_byte, -edit[0].end_byte)):
        if node.start_byte >= place:
            pieces += [source[place : node.start_byte], source_of(text)]
            place = node.end_byte
    return b"".join([*pieces, source[place:]]).decode(errors="replace")


@cache
def _grammar(name: str) -> Language:
    from tree_sitter import Language

    package = import_module(f"tree_sitter_{name}")
    # A package with several grammars has a function for each.
    return Language((getattr(package, f"language_{name}", None) or package.language)())
