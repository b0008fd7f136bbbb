from __future__ import annotations

import re
from typing import TYPE_CHECKING

from methods.coding.rules.languages.parsed import Parsed
from methods.coding.rules.syntax import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_SPECS = ("type_spec", "type_alias", "var_spec", "const_spec")
_FUNCTIONS = ("function_declaration", "method_declaration")


class Go(Parsed):
    name, title = "go", "Go"
    tags = ("go", "golang")
    opening = r"(package|import|func|type|var|const) |//"
    sign = r"(?m)^func |^package \w+$"
    parser = "tree-sitter-go"
    defining = dict.fromkeys((*_FUNCTIONS, *_SPECS), "name")
    wrappers = ("type_declaration", "var_declaration", "var_spec_list", "const_declaration")
    functions = _FUNCTIONS
    header = re.compile(r'(?m)^(?:package \w+|import *\([^()]*\)|import [\w. ]*"[^"\n]*")[ \t]*\n?')

    scopes = (
        *(*_FUNCTIONS, "func_literal", "block", "for_statement", "if_statement"),
        *("expression_switch_statement", "type_switch_statement"),
    )
    declaring = {
        **dict.fromkeys((*_SPECS, "function_declaration", "parameter_declaration"), "name"),
        "variadic_parameter_declaration": "name",
        **dict.fromkeys(("short_var_declaration", "range_clause"), "left"),
        "type_switch_statement": "alias",
    }
    patterns = {"expression_list": None}
    names = ("identifier", "type_identifier")
    strings = ("interpreted_string_literal", "raw_string_literal")

    def names_of(self, node: Node) -> list[str]:
        """A method is `Type.Name`, since several types can have one of that name."""
        receiver = node.child_by_field_name("receiver")
        owner = receiver and re.search(r"(\w+)(\[.*\])?\s*\)\Z", text_of(receiver))
        names = (text_of(name) for name in node.children_by_field_name("name") if name.is_named)
        return [f"{owner[1]}.{name}" if owner else name for name in names]

    def headed(self, code: str) -> str:
        """With one package line, and each import once however it was grouped."""
        headers = "\n".join(self.header.findall(code))
        package = re.findall(r"(?m)^package \w+", headers)[-1:]
        imports = dict.fromkeys(re.findall(r'(?:(?!import\b)(?<!\w)[\w.]+ +)?"[^"\n]*"', headers))
        lines = [*package, *(f"import {each}" for each in imports)]
        return "".join(f"{line}\n" for line in lines) + self.header.sub("", code)


LANGUAGE = Go()
