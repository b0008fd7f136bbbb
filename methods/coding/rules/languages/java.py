import re

from methods.coding.rules.languages.parsed import Parsed

_TYPES = tuple(f"{kind}_declaration" for kind in ("class", "interface", "enum", "record"))
_NAMED = (
    *(*_TYPES, "method_declaration", "constructor_declaration", "variable_declarator"),
    "annotation_type_declaration",
)


class Java(Parsed):
    name, title = "java", "Java"
    tags = ("java",)
    opening = r"(package|import|public|private|static|final|class|interface|enum|record) |@\w"
    sign = r"(?m)\bstatic void main\(|^\s*@Test\b|^import (static )?(java|org)\.|^public "
    parser = "tree-sitter-java"
    defining = dict.fromkeys(_NAMED, "name")
    wrappers = ("field_declaration",)
    functions = ("method_declaration",)
    classes = _TYPES
    header = re.compile(r"(?m)^(?:package|import) [\w.* ]+;[ \t]*\n?")

    scopes = (
        *(*_TYPES, "method_declaration", "constructor_declaration", "lambda_expression", "block"),
        *("for_statement", "enhanced_for_statement", "catch_clause", "switch_block"),
        "try_with_resources_statement",
    )
    declaring = {
        **dict.fromkeys((*_NAMED, "formal_parameter", "catch_formal_parameter"), "name"),
        **dict.fromkeys(("enhanced_for_statement", "resource", "instanceof_expression"), "name"),
        "lambda_expression": "parameters",
    }
    patterns = {"inferred_parameters": None}
    names = ("identifier", "type_identifier")
    members = (("field_access", "field"), ("method_invocation", "name"))
    strings = ("string_literal",)


LANGUAGE = Java()
