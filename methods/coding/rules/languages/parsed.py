"""A language with braces that is read through its tree-sitter grammar, by tables of node types."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from common.errors import Refusal
from methods.coding.rules.languages.base import TESTED, Language
from methods.coding.rules.syntax import descendants, edited, parse, source_of, text_of, whole_tree

if TYPE_CHECKING:
    from tree_sitter import Node

    from methods.coding.rules.roes.tokens import Token

# At the margin: a sentence, a heading or Chinese. Any other word with a colon is a label.
_PROSE = re.compile(
    r"(?m)^(?:[A-Z][A-Za-z']*(?:[,!]?(?: [^\s;={}]+)+[.:!?]|[.!])"
    r"|(?:Example|Explanation|Note|Output|Usage):|\*\*\w.*\*\*:?|[\u4e00-\u9fff][^;={}\n]*)[ \t]*$"
)
_QUOTING = re.compile("comment|string|heredoc")
_DEMONSTRATION = re.compile(r"main$|[Tt]est(?![a-z])")
_MOST_OPEN = 3
_MOST_PARAGRAPHS = 50


class Definition(NamedTuple):
    name: str
    # The whole statement.
    node: Node
    # The class that it is a member of.
    owner: Definition | None = None

    @property
    def text(self) -> str:
        return text_of(self.node)


class Parsed(Language):
    fields = TESTED
    has_parts = True
    # Node types that define a name to the field that holds it, and those that only wrap such nodes.
    defining: Mapping[str, str]
    wrappers: Collection[str] = ()
    # Those of `defining` that are functions, and the classes whose methods a stub leaves open.
    functions: Collection[str]
    classes: Collection[str] = ()
    # A line that belongs at the top of a file.
    header = re.compile("(?!)")

    # For RoES. Node types that open a scope, and that declare variables, each with their field.
    scopes: Collection[str] = ()
    declaring: Mapping[str, str] = {}
    # What lies between a declaration and its names: the field to follow, or None for all children.
    patterns: Mapping[str, str | None] = {}
    names: tuple[str, ...] = ("identifier",)
    # Fields whose name is a member's, and never a variable's, as `(node type, field)`.
    members: Collection[tuple[str, str]] = ()
    # Strings, and the code that they can hold.
    strings: Collection[str] = ()
    holes: Collection[str] = ()

    def tokens(self, code: str) -> list[Token]:
        from methods.coding.rules.roes.tables import TableReader

        return TableReader(self).read(code)

    def root(self, code: str) -> Node:
        """Of no code, if this is too far from code to be parsed."""
        with suppress(Refusal):
            return parse(source_of(code), self.grammar)
        return parse(b"", self.grammar)

    def parses(self, code: str) -> bool:
        return whole_tree(source_of(code), self.grammar) is not None

    def definitions(self, code: str) -> list[Definition]:
        """Those at the top level, each class followed by its members."""
        return list(self._defined(self.root(code).named_children, None))

    def name_of(self, node: Node) -> str:
        """What a node of `defining` defines. Empty if nothing."""
        name = node.child_by_field_name(self.defining[node.type])
        return text_of(name) if name else ""

    def names_of(self, node: Node) -> list[str]:
        return [self.name_of(node)]

    def is_function(self, definition: Definition) -> bool:
        return any(node.type in self.functions for node in self._unwrapped(definition.node))

    def function_names(self, code: str) -> set[str]:
        """Without `main`, tests, and classes that hold nothing else."""
        found = self.definitions(code)
        members: dict[str, list[str]] = {}
        for each in found:
            if each.owner and self.is_function(each):
                members.setdefault(each.owner.name, []).append(each.name)
        return {
            each.name
            for each in found
            if not (each.owner or (each.name in members and each.name.endswith(("Test", "Tests"))))
            and not all(map(_DEMONSTRATION.match, members.get(each.name, [each.name])))
        }

    def defines(self, code: str, name: str) -> bool:
        return any(each.name == name for each in self.definitions(code))

    def is_header(self, statement: str) -> bool:
        return bool(self.header.match(statement))

    def only_quotes_fences(self, answer: str) -> bool:
        fence = re.search("```|~~~", answer)
        return bool(fence and self._quoted(self.root(answer), answer, fence.start()))

    def without_talk(self, answer: str) -> str:
        # That it parses says little, since a sentence can be a command or a row of names.
        start = 0
        for prose in _PROSE.finditer(answer):
            if answer[start : prose.start()].strip():
                break
            start = prose.end()
        code = answer[start:].lstrip("\n") if start else answer
        root = self.root(code)
        for prose in islice(_PROSE.finditer(code), _MOST_PARAGRAPHS):
            if not self._quoted(root, code, prose.start()):
                return code[: prose.start()]
        return code if code.strip() else answer

    def joined(self, codes: Sequence[str]) -> str:
        """With one `main`, the last, and the headers of all parts at the top."""
        code = "\n".join(codes)
        if len(codes) < 2:
            return code
        mains = [each for each in self.definitions(code) if each.name == "main" and not each.owner]
        return self.headed(edited(code, [(each.node, "") for each in mains[:-1]]))

    def headed(self, code: str) -> str:
        """With its headers at the top, once each."""
        headers = dict.fromkeys(found[0].strip() for found in self.header.finditer(code))
        ordered = sorted(headers, key=lambda line: not line.startswith("package"))
        return "".join(f"{line}\n" for line in ordered) + self.header.sub("", code)

    def is_stub(self, prompt: str, entry_point: str) -> bool:
        closed = self.closed(prompt)
        is_code = closed != prompt and self.parses(closed) and self.without_talk(closed) == closed
        return is_code and any(map(self.is_function, self.definitions(closed)))

    def closed(self, code: str) -> str:
        """With the braces that it lacks."""
        tries = [code + "\n}" * count + "\n" * bool(count) for count in range(_MOST_OPEN + 1)]
        if whole := next(filter(self.parses, tries), ""):
            return whole
        # A grammar does not know all valid code.
        kinds = [node.type for node in descendants(self.root(code)) if not node.is_missing]
        lacking = kinds.count("{") - kinds.count("}")
        return tries[lacking] if 0 < lacking <= _MOST_OPEN else code

    def finished_helpers(self, stub: str, reference: str, entry_point: str) -> list[str]:
        given = [each for each in self.definitions(self.closed(stub)) if self.is_function(each)]
        asked = entry_point or (given[-1].name if given else "")
        return [each.text for each in given if each.name != asked and each.text in reference]

    def completed(self, stub: str, code: str, entry_point: str) -> str:
        given, own = self.definitions(closed := self.closed(stub)), self.definitions(code)
        asked = [d for d in given if self.is_function(d) and entry_point in ("", d.name)]
        entry = next((d for d in own if asked and d.name == asked[-1].name), None)
        if entry is None:
            return self.closed(self._appended(stub, code))
        # What the answer does not repeat stays, since it may rely on that.
        repeated = {each.name for each in own}
        kept = [each for each in given if each.name not in repeated]
        if asked[-1].owner and not entry.owner:
            # Bare methods go into the stub's class.
            dropped = [(d.node, "") for d in given if d.owner and d.name in repeated]
            return self._appended(edited(closed, dropped).rstrip()[:-1], f"{code}\n}}\n")
        if entry.owner and (body := entry.owner.node.child_by_field_name("body")):
            members = "".join(f"\n{d.text}" for d in kept if d.owner == asked[-1].owner and d.owner)
            code = edited(code, [(body.children[0], "{" + members)])
        said = {text_of(node) for node in self.root(code).named_children}
        dropped = [(d.node, "") for d in given if not d.owner and d.name in repeated]
        dropped += [(d.node, "") for d in kept if d == asked[-1].owner]
        rest = edited(closed, dropped)
        again = [(n, "") for n in self.root(rest).named_children if text_of(n) in said]
        return self._appended(edited(rest, again).rstrip() + "\n", code).lstrip("\n")

    def _appended(self, first: str, second: str) -> str:
        return self.headed(first + second) if self.header.search(second) else first + second

    def _defined(
        self, statements: Iterable[Node], owner: Definition | None
    ) -> Iterator[Definition]:
        for statement in statements:
            for node in self._unwrapped(statement):
                for name in filter(None, self.names_of(node) if node.type in self.defining else ()):
                    yield (found := Definition(name, statement, owner))
                    body = node.child_by_field_name("body")
                    if body and node.type in self.classes and not owner:
                        yield from self._defined(body.named_children, found)

    def _unwrapped(self, statement: Node) -> Iterator[Node]:
        waiting = [statement]
        while waiting:
            yield (node := waiting.pop())
            if node.type in self.wrappers:
                waiting += reversed(node.named_children)

    def _quoted(self, root: Node, code: str, place: int) -> bool:
        """Whether that character is inside a comment or string."""
        start = len(source_of(code[:place]))
        node = root.descendant_for_byte_range(start, start + 1)
        if not (node and _QUOTING.search(node.type)):
            return False
        # In broken code a stray apostrophe or backtick opens a string.
        return "heredoc" in node.type or "comment" in node.type or not root.has_error
