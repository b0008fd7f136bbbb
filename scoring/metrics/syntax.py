"""Python and JavaScript as syntax trees. Broken code has one too, with its errors marked."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module

from tree_sitter import Language, Node, Parser


def parse(source: bytes, language: str) -> Node:
    return Parser(_grammar(language)).parse(source).root_node


def descendants(root: Node) -> Iterator[Node]:
    """In the order of the source."""
    waiting = [root]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(node.children)


@cache
def _grammar(language: str) -> Language:
    return Language(import_module(f"tree_sitter_{language}").language())
