"""JavaScript's tokens and scopes."""

from collections.abc import Iterable

from tree_sitter import Node

from methods.coding.rules.roes.tokens import STRING
from methods.coding.rules.roes.trees import Reader, Scope, Step, word

_NOISE = ("comment", "html_comment", "hash_bang_line", "string_fragment", "escape_sequence")
_DECLARED = ("function_declaration", "generator_function_declaration", "class_declaration")
_FUNCTIONS = (
    *_DECLARED,
    *("function_expression", "generator_function", "arrow_function", "method_definition", "class"),
)
_BLOCKS = ("statement_block", "for_statement", "for_in_statement", "catch_clause", "switch_body")
_SHORTHANDS = ("shorthand_property_identifier", "shorthand_property_identifier_pattern")


class JavaScriptReader(Reader):
    language = "javascript"
    names: tuple[str, ...] = ("identifier", "statement_identifier", _SHORTHANDS[1])
    patterns = {
        **dict.fromkeys(("formal_parameters", "array_pattern", "object_pattern", "rest_pattern")),
        **dict.fromkeys(("import_clause", "namespace_import", "named_imports")),
        **dict.fromkeys(("assignment_pattern", "object_assignment_pattern"), "left"),
        "pair_pattern": "value",
        "variable_declarator": "name",
    }

    def expand(self, node: Node, scope: Scope) -> Iterable[Step]:
        kind, part = node.type, node.child_by_field_name
        if kind in _NOISE:
            return []
        # Short forms are written out, because renaming the variable would have to do so too.
        if kind in _SHORTHANDS:
            return [word(node), word(node, ":"), word(node, scope=scope)]
        if kind in ("import_specifier", "export_specifier") and (name := part("name")):
            alias = part("alias") or name
            if kind == "export_specifier":
                return [word(name, scope=scope), word(node, "as"), word(alias)]
            self.bind(alias, scope)
            return [word(name), word(node, "as"), word(alias, scope=scope)]
        if kind in self.names:
            return [word(node, scope=scope)]
        if kind in ("string", "template_string", "jsx_text"):
            holes = (child for child in node.children if child.type == "template_substitution")
            code = ((piece, scope) for hole in holes for piece in hole.named_children)
            return [word(node, STRING), *code]
        if kind == "regex":
            return [word(node)]
        inner = self._scope_of(node, scope)
        outside = part("name") if kind in _DECLARED else None
        return [(c, scope if c == outside else inner) for c in node.children] or [word(node)]

    def _scope_of(self, node: Node, outer: Scope) -> Scope:
        """Binds what the node declares, and gives the scope of its children."""
        kind, part = node.type, node.child_by_field_name
        scope = outer
        if node.is_named and kind in (*_FUNCTIONS, *_BLOCKS):
            scope = Scope("function" if kind in _FUNCTIONS else "block", outer)
            self.bind(part("parameters") or part("parameter"), scope)
            self.bind(part("name"), outer if kind in _DECLARED else scope)
        if kind in ("lexical_declaration", "variable_declaration"):
            home = scope.nearest("function") if kind == "variable_declaration" else scope
            for declarator in node.named_children:
                self.bind(declarator, home)
        elif kind == "for_in_statement" and (keyword := part("kind")):
            self.bind(part("left"), scope.nearest("function") if keyword.type == "var" else scope)
        elif kind == "labeled_statement":
            self.bind(part("label"), scope)
        elif kind == "import_clause":
            self.bind(node, scope)
        return scope


class TypeScriptReader(JavaScriptReader):
    language = "typescript"
    patterns = {
        **JavaScriptReader.patterns,
        **dict.fromkeys(("required_parameter", "optional_parameter"), "pattern"),
    }
    names = (*JavaScriptReader.names, "type_identifier")

    def expand(self, node: Node, scope: Scope) -> Iterable[Step]:
        # The keyword of the type `string` has the node type of a string.
        return super().expand(node, scope) if node.is_named else [word(node)]
