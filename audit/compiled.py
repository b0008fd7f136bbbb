"""Queries that nearly every request makes, turned into SQL once in each process.

Django takes several times longer to build and compile a small query than the database takes to
answer it. Only the SQL is kept: every call reads the database.
"""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Any, Generic, ParamSpec, TypeVar
from uuid import UUID, uuid4

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import DateTimeField, Field, Model, QuerySet, TextField, UUIDField

P = ParamSpec("P")
T = TypeVar("T")

LONGEST_LIST = 20
# The kinds of column that a parameter of each type can be compared with.
_COLUMNS: dict[type, tuple["Field[Any, Any]", ...]] = {
    str: (UUIDField(), TextField()),
    UUID: (UUIDField(),),
    datetime: (DateTimeField(),),
}


class compiled(Generic[P, T]):  # noqa: N801
    """Decorates a function that returns a query set. A call returns its rows.

    Texts, ids, times and lists of them are parameters: the function must decide nothing by them,
    and read nothing but its arguments. For each value of a number, tuple, None, field, class or
    function, it is compiled anew. With any other argument, a long list, a parameter that it alters
    or a prefetch, it runs as written.
    """

    def __init__(self, build: Callable[P, QuerySet[Any, T]]) -> None:
        self.query = build

    def __call__(self, *arguments: P.args, **named: P.kwargs) -> list[T]:
        values: list[object] = []
        shape = tuple(_shape(argument, values) for argument in arguments)
        if named or None in shape or not (statement := _statement(self.query, shape)):
            return list(self.query(*arguments, **named))
        return statement.rows(values)

    def first(self, *arguments: P.args, **named: P.kwargs) -> T | None:
        """It adds neither an order nor a limit."""
        return next(iter(self(*arguments, **named)), None)


def related(row: Model, name: str) -> list[Any]:
    """The rows that refer to it, as `row.name.all()` gives them."""
    return _referring(getattr(type(row), name).field, row.pk)


@compiled
def _referring(key: Any, id: object) -> QuerySet[Any]:
    return key.model._default_manager.filter(**{key.name: id})


def set_prefetched(parents: Sequence[Model], name: str, children: Sequence[Model]) -> None:
    """What `prefetch_related(name)` leaves behind, for `children` that are already read."""
    if not parents:
        return
    key = getattr(type(parents[0]), name).field
    own: dict[object, list[Model]] = {parent.pk: [] for parent in parents}
    for child in children:
        own[getattr(child, key.attname)].append(child)
    for parent in parents:
        rows = getattr(parent, name).get_queryset()
        rows._result_cache, rows._prefetch_done = own[parent.pk], True
        for child in own[parent.pk]:
            key.set_cached_value(child, parent)
        vars(parent).setdefault("_prefetched_objects_cache", {})[name] = rows


def _shape(argument: Any, values: list[object]) -> tuple[str, Any] | None:
    """What of it the SQL may depend on. Its parameters go to `values`."""
    if type(argument) in _COLUMNS:
        values.append(argument)
        return "parameter", type(argument)
    if type(argument) is list:
        types = tuple(map(type, argument[: LONGEST_LIST + 1]))
        values += argument[:LONGEST_LIST]
        fits = len(types) <= LONGEST_LIST and all(each in _COLUMNS for each in types)
        return ("list", types) if fits else None
    is_constant = (
        argument is None or isinstance(argument, int | tuple | Field) or callable(argument)
    )
    return ("constant", argument) if is_constant else None


class _Statement:
    """The query, compiled for made-up values, whose places in the SQL are then known."""

    def __init__(self, build: Callable[..., QuerySet[Any, Any]], shape: Sequence[Any]) -> None:
        samples: list[object] = []

        def sample(kind: type) -> object:
            id = uuid4()
            time = datetime(2000, 1, 1, tzinfo=UTC) + timedelta(microseconds=id.int % 2**50)
            samples.append({str: str(id), UUID: id, datetime: time}[kind])
            return samples[-1]

        made = {"parameter": sample, "list": lambda kinds: list(map(sample, kinds))}
        self._rows: Any = build(*(made[how](it) if how in made else it for how, it in shape))
        self._compiler = self._rows.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, params = self._compiler.as_sql()
        columns = [each[0] for each in self._compiler.select[: self._compiler.col_count]]
        converters = self._compiler.get_converters(columns)
        self._compiler.get_converters = lambda _columns: converters
        places = [
            (column.get_db_prep_value(value, self._compiler.connection), (place, column))
            for place, value in enumerate(samples)
            for column in _COLUMNS[type(value)]
        ]
        # Each is the place of a value with its column, or else a constant with None.
        self.params = [
            next((found for sent, found in places if sent == param), (param, None))
            for param in params
        ]

    def rows(self, values: Sequence[object]) -> list[Any]:
        """Django's own code executes the SQL and makes the rows, on this thread's connection."""
        database = connections[DEFAULT_DB_ALIAS]
        params = [
            column.get_db_prep_value(values[it], database) if column else it
            for it, column in self.params
        ]
        rows, query, compiler = map(_twin, (self._rows, self._rows.query, self._compiler))
        sql = self.sql, params
        compiler.connection, compiler.as_sql = database, lambda: sql
        rows._query, query.get_compiler = query, lambda *_given, **_named: compiler
        return list(rows._iterable_class(rows))


def _twin(original: Any) -> Any:
    """`copy` would evaluate a query set."""
    twin = object.__new__(type(original))
    vars(twin).update(vars(original))
    return twin


@lru_cache(maxsize=1024)
def _statement(build: Callable[..., Any], shape: tuple[Any, ...]) -> _Statement | None:
    """None if no row can match, or the SQL is not the same for all values."""
    try:
        one, other = _Statement(build, shape), _Statement(build, shape)
    except EmptyResultSet:
        return None
    # psycopg's wrapper of a JSON value has no equality.
    sent = [[(getattr(it, "obj", it), column) for it, column in s.params] for s in (one, other)]
    is_fixed = one.sql == other.sql and sent[0] == sent[1]
    return one if is_fixed and not one._rows._prefetch_related_lookups else None
