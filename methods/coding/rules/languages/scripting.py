"""What Python and JavaScript share: their definitions are found by how a line starts."""

import re

from methods.coding.rules.languages.base import TESTED, Language
from methods.coding.rules.syntax import statements


class Scripting(Language):
    fields = TESTED
    has_parts = True
    # Patterns: a function or class with its name, what precedes any defined name, and its keywords.
    functions: re.Pattern[str]
    defining: str
    keywords: str

    def function_names(self, code: str) -> set[str]:
        return set(self.functions.findall(code))

    def defines(self, code: str, name: str) -> bool:
        return self._definition(code, name) is not None

    def completed(self, stub: str, code: str, entry_point: str) -> str:
        entry_point = entry_point or self.last_function(stub)
        if not self.defines(code, entry_point):
            return self.with_body(stub, code)
        # The stub's imports and helpers stay, since an answer may rely on them.
        preamble = self.before_entry(stub, entry_point)
        if code.lstrip().startswith(preamble.strip() + "\n"):
            return code
        return self.with_preamble(preamble, code)

    def finished_helpers(self, stub: str, reference: str, entry_point: str) -> list[str]:
        before = self.before_entry(stub, entry_point or self.last_function(stub))
        if not self.function_names(before):
            return []
        kept = statements(reference, self.grammar)
        return [
            text
            for text in statements(before, self.grammar)
            if text in kept and self.function_names(text) and not text.startswith("class")
        ]

    def with_body(self, stub: str, body: str) -> str:
        raise NotImplementedError

    def with_preamble(self, preamble: str, code: str) -> str:
        raise NotImplementedError

    def before_entry(self, stub: str, entry_point: str) -> str:
        found = self._definition(stub, entry_point)
        return re.sub(r"(?m)(^@.*\n)+\Z", "", stub[: found.start()] if found else stub)

    def last_function(self, stub: str) -> str:
        return ["", *re.findall(rf"(?m)^(?:async )?(?:{self.keywords}) ([\w$]+)", stub)][-1]

    def _definition(self, code: str, name: str) -> re.Match[str] | None:
        return re.search(rf"(?m)^{self.defining}{re.escape(name)}(?![\w$])", code) if name else None
