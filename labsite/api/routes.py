"""Routes and lists that need no class of their own."""

from collections.abc import Callable, Sequence
from typing import Any

from django.db.models import BigIntegerField, IntegerField, Model
from django.urls import URLPattern, path
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser

from accounts.models import Role
from audit.models import Scoped
from labsite.api.bodies import LimitedJSON
from labsite.api.endpoints import Endpoint, Method, Output, gets
from labsite.api.form_fields import takes_files
from web.languages import for_reader


class Said(serializers.CharField):
    """A message that is stored in both languages."""

    def to_representation(self, value: str) -> str:
        return for_reader(value)


class _Row(Output, serializers.ModelSerializer):
    def build_standard_field(self, field_name: str, model_field: Any) -> Any:
        """A text is any text, so that a later release can add a choice."""
        if model_field.get_internal_type() in ("CharField", "SlugField", "TextField"):
            return serializers.CharField, {"allow_null": model_field.null}
        field, options = super().build_standard_field(field_name, model_field)
        if isinstance(model_field, IntegerField) and "max_value" in options:
            # Django's bound is the database's, and the API is the same on each.
            options["max_value"] = BigIntegerField.MAX_BIGINT
        return field, options


def row_of(model: type[Model], names: str, **declared: serializers.Field) -> type[Output]:
    """The shape of a model's row. Only the fields that it names leave the server."""
    meta = type("Meta", (), {"model": model, "fields": [*names.split(), *declared]})
    return type(f"{model.__name__}Row", (_Row,), {"Meta": meta, **declared})


def lists(
    name: str, doc: str, roles: Sequence[Role], shape: type[Output], rows: Callable[..., Any]
) -> Method:
    """`rows` gets the viewer and the path's object."""

    def get(self: Endpoint, *found: Any) -> list[Any]:
        return self.page(rows(self.actor, *found))

    get.__doc__ = doc
    return gets(name, shape, *roles, many=True)(get)


def route(
    where: str, name: str, of: type[Model] | type[Endpoint] = Endpoint, **methods: Method
) -> URLPattern:
    """`of` is the model that the path's id names, or an endpoint that finds it."""
    members: dict[str, Any] = dict(methods)
    if issubclass(of, Model):
        rows = of._default_manager.all()
        members["queryset"] = rows if isinstance(rows, Scoped) else Scoped(rows.model)
        of = Endpoint
    if (body := getattr(methods.get("post"), "body", None)) and takes_files(body):
        members["parser_classes"] = [MultiPartParser, LimitedJSON]
    view: Any = type(name.title().replace("-", ""), (of,), members)
    return path(where, view.as_view(), name=name)
