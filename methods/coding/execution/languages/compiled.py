"""What languages share whose answer is compiled into one program with its tests."""

import re
from collections import Counter
from collections.abc import Callable, Collection

from tree_sitter import Node

from methods.coding.execution.languages.base import Suite, never_run
from methods.coding.execution.outcomes import NotRun, Outcome
from methods.coding.rules.languages.parsed import Parsed
from methods.coding.rules.syntax import descendants, edited, text_of

# Go's grammar has node types for the constants that a program may redefine.
_NAMES = ("identifier", "type_identifier", "true", "false", "nil", "iota")
_EQUALITY = re.compile(r"\b(?:boolean\s+equals|operator\s*==)\s*\(([^()]*)\)")
_TEST = re.compile("(?i)test|check")


def names_in(language: Parsed, code: str) -> set[str]:
    return {text_of(node) for node in descendants(language.root(code)) if node.type in _NAMES}


def top_names(language: Parsed, code: str) -> set[str]:
    return {each.name for each in language.definitions(code) if not each.owner}


def asked_for(language: Parsed, suite: Suite) -> set[str]:
    """The names that the tests may take from the answer. Empty if the case does not say."""
    names = top_names(language, suite.reference or language.closed(suite.stub))
    return {*names, suite.entry_point} - {"main", ""} - top_names(language, suite.tests)


def renamed(language: Parsed, code: str, names: dict[str, str]) -> str:
    """Another type's or namespace's members keep their names."""
    if not names:
        return code
    members, kept, edits = dict(language.members), set(), []
    for node in descendants(language.root(code)):
        if node.type in members:
            kept.add(node.child_by_field_name(members[node.type]))
        elif node.type in _NAMES and node not in kept and text_of(node) in names:
            edits.append((node, names[text_of(node)]))
    return edited(code, edits)


def hidden(language: Parsed, code: str, names: Collection[str]) -> str:
    """So that the answer's own `main` or helper neither clashes with the tests' nor replaces it."""
    return renamed(language, code, {name: f"{name}_of_answer" for name in names})


def with_given(language: Parsed, suite: Suite, code: str) -> str:
    """With the stub's own version of each finished helper that the tests call."""
    given, edits = suite.given_functions, []
    if not given:
        return code
    own = [each for each in language.definitions(code) if language.is_function(each)]
    for helper in language.definitions(suite.reference):
        call = re.compile(rf"\b{re.escape(helper.name.rpartition('.')[2])}\s*\(")
        if helper.text not in given or not call.search(suite.tests):
            continue
        for each in own:
            ours, theirs = call.search(helper.text), call.search(each.text)
            if each.name == helper.name and each.text not in given and ours and theirs:
                # The answer's modifiers stay, since its other code may need them.
                text = each.text[: theirs.start()] + helper.text[ours.start() :]
                edits.append((each.node, text))
    return edited(code, edits)


def require_called(
    language: Parsed, tests: str, found_by_runner: Callable[[str, str], object]
) -> None:
    """Refuses a test function that nothing calls. The callback gets its name and its text."""
    used = Counter(re.findall(r"\w+", tests))
    for each in language.definitions(tests):
        uncalled = language.is_function(each) and _TEST.match(each.name) and used[each.name] == 1
        if uncalled and not found_by_runner(each.name, each.text):
            raise never_run(each.name)


def require_real_equality(language: Parsed, suite: Suite, code: str) -> None:
    """Fails an answer with a type that equals anything, since it ignores the other side."""
    for node in descendants(language.root(code)):
        if node.type in language.functions and (body := field_text(node, "body")):
            found = _EQUALITY.search(text_of(node).removesuffix(body))
            other = re.findall(r"\w+", found[1])[-1:] if found else []
            if other and other[0] not in re.findall(r"\w+", body) and body not in suite.reference:
                raise NotRun(Outcome("failed", "It has a type that equals anything."))


def without_closing_exit(language: Parsed, tests: str, call: str, instead: str) -> str:
    """An exit is no pass, so one that ends the tests' `main` is replaced. Both are as in `re`."""
    closing = re.compile(rf"{call}(?=\s*\}}\Z)")
    mains = (each for each in language.definitions(tests) if each.name == "main")
    return edited(tests, [(each.node, closing.sub(instead, each.text)) for each in mains])


def emptied(language: Parsed, code: str, idle_body: Callable[[Node], str]) -> str:
    functions = (n for n in descendants(language.root(code)) if n.type in language.functions)
    bodies = ((node.child_by_field_name("body"), node) for node in functions)
    return edited(code, [(body, f"{{ {idle_body(node)} }}") for body, node in bodies if body])


def field_text(node: Node, field: str) -> str:
    child = node.child_by_field_name(field)
    return text_of(child) if child else ""
