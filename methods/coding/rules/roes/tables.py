"""The tokens and scopes of a language that describes them in tables."""

from collections.abc import Iterable

from tree_sitter import Node

from methods.coding.rules.languages.parsed import Parsed
from methods.coding.rules.roes.tokens import STRING
from methods.coding.rules.roes.trees import Reader, Scope, Step, word


class TableReader(Reader):
    def __init__(self, tables: Parsed) -> None:
        super().__init__()
        self.language, self.names = tables.grammar, tables.names
        self.patterns = dict(tables.patterns)
        self._tables = tables
        self._members = dict(tables.members)

    def expand(self, node: Node, scope: Scope) -> Iterable[Step]:
        kind, tables = node.type, self._tables
        if kind.endswith("comment"):
            return []
        if kind in self.names:
            return [word(node, scope=scope)]
        if kind in tables.strings and node.is_named:
            holes = (child for child in node.children if child.type in tables.holes)
            return [word(node, STRING), *((hole, scope) for hole in holes)]
        inner = scope
        if kind in tables.scopes:
            inner = Scope("class" if kind in tables.classes else "block", scope)
        if field := tables.declaring.get(kind):
            for pattern in node.children_by_field_name(field):
                # A function's or class's own name is known outside it.
                self.bind(pattern, scope if kind in tables.defining else inner)
        member = node.child_by_field_name(self._members[kind]) if kind in self._members else None
        steps: list[Step] = [
            word(child) if child == member and child.type in self.names else (child, inner)
            for child in node.children
        ]
        return steps or [word(node)]
