"""Python's tokens and scopes."""

from collections.abc import Iterable, Iterator

from tree_sitter import Node

from methods.coding.rules.roes.tokens import STRING
from methods.coding.rules.roes.trees import Reader, Scope, Step, Word, word
from methods.coding.rules.syntax import text_of

# Indentation is syntax, so the end of a block is a token.
BLOCK_END = "⇤"
_STRINGS = ("string", "concatenated_string")
_NOISE = ("comment", "line_continuation", "string_content", "string_end", "escape_sequence")
_COMPREHENSIONS = (
    "list_comprehension",
    "set_comprehension",
    "dictionary_comprehension",
    "generator_expression",
)
_BINDERS = {
    "assignment": "left",
    "augmented_assignment": "left",
    "for_statement": "left",
    "for_in_clause": "left",
}


class PythonReader(Reader):
    language = "python"
    patterns = {
        **dict.fromkeys(("parameters", "lambda_parameters", "typed_parameter")),
        **dict.fromkeys(("pattern_list", "tuple_pattern", "list_pattern", "tuple", "list")),
        **dict.fromkeys(("list_splat_pattern", "dictionary_splat_pattern", "splat_pattern")),
        **dict.fromkeys(("as_pattern_target", "parenthesized_expression", "list_splat")),
        **dict.fromkeys(("default_parameter", "typed_default_parameter"), "name"),
    }

    def __init__(self) -> None:
        super().__init__()
        self._functions: dict[str, Scope] = {}
        # A keyword argument's name, by its word's id, to the function that is called.
        self._keywords: dict[int, str] = {}

    def variable(self, name: Word) -> int | None:
        if id(name) not in self._keywords:
            return super().variable(name)
        function = self._functions.get(self._keywords[id(name)])
        return function.names.get(name.text) if function else None

    def expand(self, node: Node, scope: Scope) -> Iterable[Step]:
        kind, part = node.type, node.child_by_field_name
        if kind in _NOISE or _is_docstring(node):
            return []
        if kind == "identifier":
            return [word(node, scope=scope)]
        if kind in (*_STRINGS, "string_start"):
            return [word(node, STRING), *((code, scope) for code in _interpolated(node))]
        if kind in ("function_definition", "lambda", "class_definition"):
            return self._definition(node, scope)
        if kind in _COMPREHENSIONS:
            return self._comprehension(node, scope)
        if kind == "call":
            return self._call(node, scope)
        if kind in ("attribute", "keyword_argument", "keyword_pattern"):
            self._note_bindings(node, scope)
            member = part("attribute") or node.children[0]
            return [word(c) if c == member else (c, scope) for c in node.children]
        if kind in ("import_statement", "import_from_statement"):
            return self._imports(node, scope)
        self._note_bindings(node, scope)
        if kind == "block":
            return [*((c, scope) for c in node.children), Word(BLOCK_END, node.end_point[0] + 1)]
        return [(child, scope) for child in node.children] or [word(node)]

    def _note_bindings(self, node: Node, scope: Scope) -> None:
        kind = node.type
        if kind in _BINDERS:
            self.bind(node.child_by_field_name(_BINDERS[kind]), scope)
        elif kind == "named_expression":
            self.bind(node.child_by_field_name("name"), scope.nearest("function"))
        elif kind == "as_pattern":
            self.bind(node.children[-1], scope)
        elif kind == "splat_pattern":
            self.bind(node, scope)
        elif kind in ("case_pattern", "keyword_pattern", "union_pattern"):
            for name in node.named_children:
                if name.type == "dotted_name" and name.child_count == 1:
                    self.bind(name.children[0], scope)
        elif kind in ("global_statement", "nonlocal_statement"):
            outer = (scope.parent or scope).nearest("function" if kind[0] == "n" else "module")
            for name in node.named_children:
                if not any(text_of(name) in s.names for s in outer.outwards()):
                    self.bind(name, outer)
                scope.names[text_of(name)] = outer.find(text_of(name))

    def _definition(self, node: Node, scope: Scope) -> Iterator[Step]:
        name, parameters, body = map(node.child_by_field_name, ("name", "parameters", "body"))
        inner = Scope("class" if node.type == "class_definition" else "function", scope)
        self.bind(name, scope)
        self.bind(parameters, inner)
        if name:
            self._functions[text_of(name)] = inner
        if name and text_of(name) == "__init__":
            # Calling a class takes the keywords of its `__init__`.
            self._functions |= {n: inner for n, s in self._functions.items() if s is scope}
        for child in node.children:
            if child != parameters:
                yield child, inner if child == body or child.is_error else scope
                continue
            for parameter in child.children:
                # In `x=x` the default is the outer variable.
                outside = [parameter.child_by_field_name(name) for name in ("value", "type")]
                for piece in parameter.children or [parameter]:
                    yield piece, scope if piece in outside else inner

    def _comprehension(self, node: Node, scope: Scope) -> Iterator[Step]:
        inner, first = Scope("comprehension", scope), True
        for child in node.children:
            if child.type == "for_in_clause" and first:
                first = False
                self.bind(child.child_by_field_name("left"), inner)
                source = child.child_by_field_name("right")
                yield from ((c, scope if c == source else inner) for c in child.children)
            else:
                yield child, inner

    def _call(self, node: Node, scope: Scope) -> Iterator[Step]:
        function, *rest = node.children
        called = function.child_by_field_name("attribute") or function
        yield function, scope
        for child in rest:
            for argument in child.children if child.type == "argument_list" else [child]:
                if argument.type == "keyword_argument" and called.type == "identifier":
                    keyword = word(argument.children[0])
                    self._keywords[id(keyword)] = text_of(called)
                    yield keyword
                    yield from ((piece, scope) for piece in argument.children[1:])
                else:
                    yield argument, scope

    def _imports(self, node: Node, scope: Scope) -> Iterator[Step]:
        public = Scope("module")
        for child in node.children:
            alias = child.child_by_field_name("alias")
            self.bind(alias, scope)
            for piece in child.children or [child]:
                yield piece, scope if piece == alias else public


def _is_docstring(node: Node) -> bool:
    return (
        node.type == "expression_statement"
        and node.child_count == 1
        and node.children[0].type in _STRINGS
        and not any(_interpolated(node.children[0]))
    )


def _interpolated(string: Node) -> Iterator[Node]:
    """The code in an f-string, which is not part of its contents."""
    waiting = [string]
    while waiting:
        node = waiting.pop()
        if code := node.child_by_field_name("expression"):
            yield code
        waiting += (child for child in reversed(node.named_children) if child != code)
