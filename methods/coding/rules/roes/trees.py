"""Tokens from a tree-sitter tree, which exists for broken code too, with names bound by scope."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import zip_longest

from tree_sitter import Node

from methods.coding.rules.roes.tokens import Token, check_count
from methods.coding.rules.syntax import descendants, parse, text_of

_DECLARING = ("def", "class", "for", "as", "function", "const", "let", "var")


@dataclass(eq=False)
class Scope:
    kind: str
    parent: "Scope | None" = None
    # A name to its variable's number, or to None if others know the name, as with an import.
    names: dict[str, int | None] = field(default_factory=dict)

    def outwards(self) -> Iterator["Scope"]:
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.parent

    def nearest(self, *kinds: str) -> "Scope":
        return next(s for s in self.outwards() if s.kind in kinds or s.parent is None)

    def find(self, name: str) -> int | None:
        for scope in self.outwards():
            # A class's members are not visible from its methods.
            if name in scope.names and (scope is self or scope.kind != "class"):
                return scope.names[name]
        return None


@dataclass(frozen=True)
class Word:
    """A token before names are resolved. One with a scope is a name."""

    text: str
    line: int
    scope: Scope | None = None


Step = Word | tuple[Node, Scope]


def word(node: Node, text: str | None = None, scope: Scope | None = None) -> Word:
    return Word(text_of(node) if text is None else text, node.start_point[0] + 1, scope)


class Reader:
    """Walks without recursion, since an answer may nest as deeply as it likes."""

    language: str
    # A pattern's type to the field that holds the names it binds; None for all its children.
    patterns: dict[str, str | None]
    names: tuple[str, ...] = ("identifier",)

    def __init__(self) -> None:
        self._variables = 0

    def expand(self, node: Node, scope: Scope) -> Iterable[Step]:
        raise NotImplementedError

    def read(self, code: str) -> list[Token]:
        words: list[Word] = []
        waiting: list[Step] = [(self._root(code), Scope("module"))]
        while waiting:
            step = waiting.pop()
            if isinstance(step, Word):
                if step.text.strip() not in ("", ";"):
                    words.append(step)
                    check_count(len(words))
            elif not step[0].is_missing:
                if step[0].is_error:
                    self._bind_in_broken_code(*step)
                waiting += reversed(list(self.expand(*step)))
        return [Token(w.text, w.line, self.variable(w)) for w in words]

    def variable(self, name: Word) -> int | None:
        return name.scope.find(name.text) if name.scope else None

    def bind(self, pattern: Node | None, scope: Scope) -> None:
        waiting = [pattern]
        while waiting:
            if (node := waiting.pop()) is None:
                continue
            if node.type in self.names:
                self._variables += 1
                number = None if scope.kind == "class" else self._variables
                scope.names.setdefault(text_of(node), number)
            elif node.type in self.patterns:
                part = self.patterns[node.type]
                waiting += [node.child_by_field_name(part)] if part else node.named_children

    def _bind_in_broken_code(self, error: Node, scope: Scope) -> None:
        """The parser leaves the pieces of a cut-off function side by side."""
        declaring = False
        for piece, following in zip_longest(error.children, error.children[1:]):
            assigned = following is not None and following.type == "="
            if declaring or assigned or piece.type.endswith(("parameters", "declarator")):
                self.bind(piece, scope)
            declaring = piece.type in _DECLARING

    def _root(self, code: str) -> Node:
        source = bytearray(code.encode(errors="replace"))
        root = parse(bytes(source), self.language)
        comments = [node for node in descendants(root) if node.type.endswith("comment")]
        if not comments:
            return root
        # Comments steer the parser's recovery from errors, so it reads the code without them.
        for node in reversed(comments):
            start, end = node.start_byte, node.end_byte
            source[start:end] = b" " + b"\n" * source.count(b"\n", start, end)
        return parse(bytes(source), self.language)
