"""Which parts of a request are prose. All the rest may be code, and stays as it is."""

import re

CHINESE = re.compile("[\u4e00-\u9fff]")
# Fenced blocks and docstrings, closed or not.
_BLOCK = re.compile(r"(`{3,}|~{3,}|\"{3}|'{3}).*?(?:\1|\Z)", re.DOTALL)
_CODE = re.compile(
    "|".join(
        [
            # Lines that are indented, start as code does, or end so.
            r"^(?: {2,}|\t).*",
            r"^(?:>>>|[#@<{}\[\]|$]|//|--).*",
            r"^(?:def|class|import|from|return|function|const|let|var) .*",
            r"^[^\n\u4e00-\u9fff]*[;{}]\r?$",
            r"^[A-Za-z_][\w.]* ?[-+*/]?= ?[ -~]*",
            r"\b(?:SELECT|INSERT|UPDATE|DELETE|CREATE|ALTER|WITH) [ -~]*",
            r"(?i:^select [ -~]{1,500} from [ -~]*)",
            # Quotations and brackets name things exactly.
            r"`[^`\n]*`|\"[^\"\n]*\"|(?<![A-Za-z])'[^'\n]*'",
            r"“[^“”\n]*”|‘[^‘’\n]*’|「[^「」\n]*」|《[^《》\n]*》",
            r"[A-Za-z_][\w.]{0,80}\([^()\n]*\)|\[[^\[\]\n]*\]|\{[^{}\n]*\}|<[^<>\n]*>",
            r"\b(?:named|called|table|column|field|key|variable|parameter) [A-Za-z_]\w*",
        ]
    ),
    re.MULTILINE | re.ASCII,
)
# Printable ASCII up to a space, unless it is one plain word with its punctuation.
_RUN = re.compile(r"[!-~]+")
_PLAIN = re.compile(r"\(?(?:[A-Za-z][a-z]*(?:['-][a-z]+)*)?\)?[.,:;!?]?")
_CLOSING = re.compile(r"[.,!?]$")


class Prose:
    def __init__(self, text: str, code: str = "") -> None:
        """Words that also stand in `code`, or in the text's own code, are names."""
        self.text = text
        self._is_code = bytearray(len(text))
        spans = [found.span() for pattern in (_BLOCK, _CODE) for found in pattern.finditer(text)]
        for run in _RUN.finditer(text):
            if not _PLAIN.fullmatch(run[0]):
                spans.append((run.start(), run.end() - bool(_CLOSING.search(run[0]))))
        for start, end in spans:
            self._is_code[start:end] = b"\1" * (end - start)
        self.code = [text[start:end] for start, end in spans]
        quoted = " ".join([code, *self.code])
        self._names = set(re.findall(r"[A-Za-z]+", quoted))
        self.is_chinese = bool(self.find(CHINESE))

    def find(self, pattern: re.Pattern[str]) -> list[re.Match[str]]:
        found = pattern.finditer(self.text)
        return [
            m
            for m in found
            if 1 not in self._is_code[m.start() : m.end()] and m[0] not in self._names
        ]


def keeps_code(text: str, rewritten: str) -> bool:
    """Whether all the text's code, names and numbers are still in its rewritten form."""
    prose = Prose(text)
    # In Chinese prose, any Latin word is a name or a term.
    latin = re.findall("[A-Za-z]+", text) if prose.is_chinese else []
    return all(piece.strip(" \t\r\n,;:") in rewritten for piece in {*prose.code, *latin})
