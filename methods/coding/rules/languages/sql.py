import re
from typing import TYPE_CHECKING

from methods.coding.rules.languages.base import Language

if TYPE_CHECKING:
    from methods.coding.rules.roes.tokens import Token


class Sql(Language):
    name, title, order, scenario = "sql", "SQL", 60, "data"
    tags = ("sql", "sqlite", "sqlite3", "mysql", "postgresql", "postgres", "pgsql", "tql")
    opening = r"(?i:(select|insert|update|delete|create|alter|drop)\b|with .*\bas\b)"
    fields = ("setup",)
    parser = "sqlglot"

    def tokens(self, code: str) -> "list[Token]":
        from methods.coding.rules.roes.sql import read_sql

        return read_sql(code)

    def code_from(self, lines: list[str], start: int) -> str:
        ends = (n + 1 for n, line in enumerate(lines) if line.rstrip().endswith(";"))
        end = max(ends, default=len(lines))
        # A last statement may lack its semicolon.
        rest = "".join(lines[end:]).lstrip()
        return "".join(lines[start : None if re.match(self.opening, rest) else end])


LANGUAGE = Sql()
