"""Python and JavaScript as syntax trees. Broken code has one too, with its errors marked."""

import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib import import_module

from tree_sitter import Language, Node, Parser

from common.errors import Refusal
from common.errors import gettext as _

_PIECE = 512
_SURELY_QUICK = 4096
_SECONDS = 2


def parse(source: bytes, language: str) -> Node:
    """Refuses the rare text, such as one phrase repeated, whose errors take quadratic time."""
    parser, deadline = Parser(_grammar(language)), time.thread_time() + _SECONDS

    def read(offset: int, _point: object) -> bytes:
        return source[offset : offset + _PIECE] if time.thread_time() < deadline else b""

    if len(source) > _SURELY_QUICK:
        # A trial: the tree of a text read in pieces would go on reading for each node's text.
        parser.parse(read)
        if time.thread_time() >= deadline:
            raise Refusal(_("This text is too far from code to be read as code."))
    return parser.parse(source).root_node


def whole_tree(source: bytes, language: str) -> Node | None:
    """None unless the code is free of errors."""
    with suppress(Refusal):
        root = parse(source, language)
        return None if root.has_error else root
    return None


def statements(code: str, language: str) -> list[str]:
    """The text of each at the top level, without the comments between them."""
    with suppress(Refusal):
        nodes = parse(code.encode(errors="replace"), language).named_children
        return [(node.text or b"").decode() for node in nodes if node.type != "comment"]
    return [code]


def descendants(root: Node) -> Iterator[Node]:
    """In the order of the source."""
    waiting = [root]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(node.children)


@cache
def _grammar(language: str) -> Language:
    return Language(import_module(f"tree_sitter_{language}").language())
