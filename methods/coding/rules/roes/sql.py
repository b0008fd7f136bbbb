"""SQL's tokens. Its local names are the aliases of tables and columns, and named subqueries.

Scopes are followed on the lexer's tokens, so that a broken query is read like a whole one.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from sqlglot.dialects.sqlite import SQLite
from sqlglot.errors import TokenError

from methods.coding.rules.roes.tokens import STRING, Token, check_count

_CLAUSES = {
    **{name: name for name in ("select", "from", "with", "on")},
    **dict.fromkeys(("join", "update", "into"), "from"),
    "using": "on",
    **dict.fromkeys(("order", "group", "having"), "after"),
    **dict.fromkeys(("where", "set", "values", "limit", "window"), "other"),
}
_SET_OPERATORS = ("union", "intersect", "except")
_KEYWORDS = {
    *_CLAUSES,
    *_SET_OPERATORS,
    *("all", "and", "as", "asc", "between", "by", "case", "collate", "cross", "desc", "distinct"),
    *("else", "end", "escape", "exists", "filter", "full", "glob", "in", "inner", "interval"),
    *("is", "left", "like", "natural", "not", "null", "offset", "or", "outer", "over"),
    *("recursive", "returning", "right", "then", "when"),
}


class _Lexer(SQLite.Tokenizer):
    # Else all that follows a word such as EXPLAIN would be one string.
    COMMANDS = set()


@dataclass(eq=False)
class _Query:
    parent: "_Query | None" = None
    clause: str = "other"
    depth: int = 0
    # A name to the position of the token that defines it.
    named: dict[str, int] = field(default_factory=dict)
    tables: dict[str, int] = field(default_factory=dict)
    columns: dict[str, int] = field(default_factory=dict)
    # The columns that its subqueries in FROM have named.
    inherited: dict[str, int] = field(default_factory=dict)

    def outwards(self) -> Iterator["_Query"]:
        query: _Query | None = self
        while query:
            yield query
            query = query.parent


def read_sql(code: str) -> list[Token]:
    tokens, names = _lex(code)
    variables = _Scopes([token.text for token in tokens], names).variables()
    return [
        token._replace(local=variables.get(place))
        for place, token in enumerate(tokens)
        # AS before an alias is optional, as is the last semicolon.
        if token.text != ";" and not (token.text == "as" and variables.get(place + 1) == place + 1)
    ]


def _lex(code: str) -> tuple[list[Token], set[int]]:
    """The tokens, and the places of those that could be names."""
    lexer = _Lexer(dialect="sqlite")
    tokens: list[Token] = []
    names: set[int] = set()
    try:
        found, unclosed = lexer.tokenize(code), False
    except TokenError:
        found, unclosed = lexer.tokens, True
    check_count(len(found))
    for token in found:
        kind, text = token.token_type.name, token.text.casefold()
        if kind == "HINT":
            continue
        if kind.endswith("STRING"):
            tokens.append(Token(STRING, token.line))
            continue
        for piece in [text] if kind == "IDENTIFIER" else text.split():
            if kind in ("IDENTIFIER", "VAR") or piece.isidentifier():
                names.update(
                    [len(tokens)] if kind == "IDENTIFIER" or piece not in _KEYWORDS else []
                )
            tokens.append(Token(piece, token.line))
    rest = code[found[-1].end + 1 if found else 0 :].lstrip()
    if unclosed and not rest.startswith("/*"):
        tokens.append(Token(STRING, tokens[-1].line if tokens else 1))
    return tokens, names


class _Scopes:
    def __init__(self, words: list[str], names: set[int]) -> None:
        # The padding stands before the first word as well as after the last.
        self.words, self.names = [*words, "", ""], names
        self.defined: dict[int, int] = {}
        # The columns of each named subquery or table alias, by the place of its name.
        self.columns_of: dict[int, dict[str, int]] = {}

    def variables(self) -> dict[int, int]:
        """A local name's place to the place of its definition."""
        uses = list(self._uses())
        found = {use[0]: self._find(*use) for use in uses}
        return {place: to for place, to in found.items() if to is not None} | self.defined

    def _uses(self) -> Iterator[tuple[int, _Query, str, int]]:
        query = _Query()
        # The columns of the table or subquery that was last read in FROM.
        source: dict[str, int] = {}
        for place, text in enumerate(self.words):
            if place in self.names:
                if self._defines(place, query, source):
                    continue
                yield place, query, query.clause, query.depth
                if query.clause == "from":
                    named = (q.named[text] for q in query.outwards() if text in q.named)
                    source = self.columns_of.get(next(named, -1), {})
                    query.inherited |= source
            elif text == ";":
                query = _Query()
            elif text == "(" and self.words[place + 1] in ("select", "with"):
                query = _Query(query)
            elif text == "(" or (text == ")" and query.depth):
                query.depth += 1 if text == "(" else -1
            elif text == ")" and query.parent:
                source, query = query.inherited | query.columns, query.parent
                if query.clause == "from":
                    query.inherited |= source
                elif query.clause == "with" and query.named:
                    listed = self.columns_of.setdefault(max(query.named.values()), {})
                    listed.update({} if listed else source)
            elif text in _SET_OPERATORS and not query.depth:
                query = _Query(query.parent, named=query.named, columns=query.columns)
            elif text == "," and query.clause == "on" and not query.depth:
                query.clause = "from"
            elif text in _CLAUSES and not query.depth:
                query.clause = _CLAUSES[text]

    def _defines(self, place: int, query: _Query, source: dict[str, int]) -> bool:
        before, name, after = (self.words[place + step] for step in (-1, 0, 1))
        ends_value = place - 1 in self.names or before in (")", "end", "null", STRING)
        is_alias = not query.depth and (before == "as" or ends_value or before[:1].isdigit())
        if query.clause == "with" and query.depth and query.named:
            self.columns_of.setdefault(max(query.named.values()), {})[name] = place
        elif query.clause == "with" and after in ("as", "("):
            query.named[name] = place
        elif query.clause == "from" and is_alias:
            query.tables[name], self.columns_of[place] = place, source
        elif query.clause == "select" and is_alias and after not in ("(", "."):
            # A compound query's columns are named by its first part.
            query.columns.setdefault(name, place)
        else:
            return False
        self.defined[place] = place
        return True

    def _find(self, place: int, query: _Query, clause: str, depth: int) -> int | None:
        before, name, after = (self.words[place + step] for step in (-1, 0, 1))
        if after == "(":
            return None
        if before == ".":
            table = self._table(self.words[place - 2], query)
            return None if table is None else self.columns_of.get(table, {}).get(name)
        if after == ".":
            return self._table(name, query)
        if clause == "from":
            return next((q.named[name] for q in query.outwards() if name in q.named), None)
        # In `SUM(price) AS price … HAVING SUM(price) > 1` the last one is the table's column.
        if clause == "after" and name in query.columns and not self._hides(name, query, depth):
            return query.columns[name]
        return next((q.inherited[name] for q in query.outwards() if name in q.inherited), None)

    def _hides(self, name: str, query: _Query, depth: int) -> bool:
        defined = query.columns[name]
        return depth > 0 and name in self.words[max(0, defined - 20) : defined]

    def _table(self, name: str, query: _Query) -> int | None:
        places = (q.tables.get(name, q.named.get(name)) for q in query.outwards())
        return next((place for place in places if place is not None), None)
