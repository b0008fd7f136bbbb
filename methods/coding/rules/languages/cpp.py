from __future__ import annotations

import re
from typing import TYPE_CHECKING

from methods.coding.rules.languages.parsed import Parsed
from methods.coding.rules.syntax import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_TYPES = tuple(f"{kind}_specifier" for kind in ("class", "struct", "union", "enum"))
_DECLARATORS = tuple(f"{kind}_declarator" for kind in ("init", "pointer", "array", "function"))


class Cpp(Parsed):
    name, title = "cpp", "C++"
    tags = ("cpp", "c++", "cxx", "cc", "hpp", "c")
    opening = r"#include|(using|template|class|struct|namespace)\b|[\w:<>, *&]+ [*&]*\w+\(|/[/*]"
    sign = r"(?m)^# *include\b|^int main\(|^using namespace |\bstd::"
    parser = "tree-sitter-cpp"
    defining = {
        **dict.fromkeys((*_TYPES, "alias_declaration"), "name"),
        **dict.fromkeys(("function_definition", "type_definition"), "declarator"),
        "init_declarator": "declarator",
    }
    wrappers = ("template_declaration", "declaration")
    functions = ("function_definition",)
    header = re.compile(r"(?m)^(?:# *include *<[^>\n]*>|using namespace std;)[ \t]*\n?")

    scopes = (
        *(*_TYPES, "function_definition", "lambda_expression", "compound_statement"),
        *("for_statement", "for_range_loop", "catch_clause"),
    )
    declaring = {
        **dict.fromkeys(("function_definition", "declaration", "for_range_loop"), "declarator"),
        **dict.fromkeys(("parameter_declaration", "optional_parameter_declaration"), "declarator"),
    }
    patterns = {
        **dict.fromkeys(_DECLARATORS, "declarator"),
        **dict.fromkeys(("reference_declarator", "structured_binding_declarator")),
    }
    members = (("qualified_identifier", "name"),)
    strings = ("string_literal", "raw_string_literal")

    def name_of(self, node: Node) -> str:
        if node.type in _TYPES and not node.child_by_field_name("body"):
            return ""
        name = node.child_by_field_name(self.defining[node.type])
        while name and name.type.endswith("_declarator") and name.named_children:
            name = name.child_by_field_name("declarator") or name.named_children[-1]
        return text_of(name) if name else ""


LANGUAGE = Cpp()
