from __future__ import annotations

from typing import TYPE_CHECKING

from methods.coding.rules.languages.javascript import JavaScript
from methods.coding.rules.languages.parsed import Parsed

if TYPE_CHECKING:
    from tree_sitter import Node

    from methods.coding.rules.roes.tokens import Token

_FUNCTIONS = ("function_declaration", "generator_function_declaration")
_TYPES = ("class", "abstract_class", "interface", "type_alias", "enum")
_VALUES = ("arrow_function", "function_expression", "class")


class TypeScript(Parsed):
    name, title, order = "typescript", "TypeScript", 3
    tags = ("typescript", "ts", "mts", "tsx")
    opening = rf"{JavaScript.opening}|(interface|type|enum) \w"
    sign = rf"{JavaScript.sign}|^(export )?(interface|enum) \w"
    parser = "tree-sitter-typescript"
    defining = dict.fromkeys(
        (*_FUNCTIONS, *(f"{kind}_declaration" for kind in _TYPES), "variable_declarator"), "name"
    )
    wrappers = ("export_statement", "lexical_declaration", "variable_declarator")
    functions = (*_FUNCTIONS, *_VALUES)

    def tokens(self, code: str) -> list[Token]:
        from methods.coding.rules.roes.javascript import TypeScriptReader

        return TypeScriptReader().read(code)

    def name_of(self, node: Node) -> str:
        """A variable counts only if it holds code, since a usage example has variables too."""
        value = node.child_by_field_name("value") if node.type == "variable_declarator" else None
        plain = node.type == "variable_declarator" and not (value and value.type in _VALUES)
        return "" if plain else super().name_of(node)


LANGUAGE = TypeScript()
