"""A form's fields as an operation's typed body. The form itself still checks every value."""

import io
import json
from collections.abc import Callable, Collection, Mapping
from copy import deepcopy
from functools import cache
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import translation
from django.utils.html import strip_tags
from rest_framework import serializers
from rest_framework.fields import empty

from labsite.api.bodies import Input, LimitedJSON, Moment
from web.pages import FilesField
from web.pictures import PictureField

Fields = Mapping[str, Any]
# A form's class; further fields by name; or what makes a blank form without the database.
Source = type[forms.BaseForm] | Fields | Callable[[], forms.BaseForm]
_MOST_LISTED = 12


class Decision(serializers.BooleanField):
    def to_internal_value(self, data: Any) -> Any:
        return "yes" if super().to_internal_value(data) else "no"


class Texts(serializers.ListField):
    child = serializers.CharField()


class Lines(Texts):
    """A list that the page takes as one text, with an entry a line."""

    def to_internal_value(self, data: Any) -> Any:
        return "\n".join(super().to_internal_value(data))


class Object(serializers.DictField):
    """In a multipart body, it is JSON text."""

    def get_value(self, dictionary: Any) -> Any:
        if isinstance(dictionary, QueryDict) and self.field_name in dictionary:
            return LimitedJSON().parse(
                io.BytesIO(str(dictionary.get(str(self.field_name))).encode())
            )
        return dictionary.get(self.field_name, empty)


class Options(Object):
    """An object that the page takes as JSON text."""

    def to_internal_value(self, data: Any) -> Any:
        return json.dumps(super().to_internal_value(data), ensure_ascii=False, default=float)


class Further(Object):
    """The form's fields that depend on the standard, by name."""

    def __init__(self, help_text: str) -> None:
        super().__init__(required=False, help_text=help_text)


# The first that fits.
_TYPES: list[tuple[Any, Callable[..., serializers.Field]]] = [
    (FilesField, lambda **o: serializers.ListField(child=serializers.FileField(), **o)),
    (forms.FileField, serializers.FileField),
    (forms.BooleanField, serializers.BooleanField),
    (
        forms.ModelMultipleChoiceField,
        lambda **o: serializers.ListField(child=serializers.UUIDField(), **o),
    ),
    (forms.ModelChoiceField, serializers.UUIDField),
    (forms.MultipleChoiceField, Texts),
    (forms.DecimalField, lambda **o: serializers.DecimalField(None, None, **o)),
    (forms.FloatField, serializers.FloatField),
    (forms.IntegerField, serializers.IntegerField),
    (forms.DateTimeField, Moment),
    (forms.DateField, serializers.DateField),
]


class FormBody(Input):
    def to_internal_value(self, data: Any) -> dict[str, Any]:
        """Only what was sent, so that the rest keeps the value that the page shows."""
        values: dict[str, Any] = {}
        for name, value in super().to_internal_value(data).items():
            if name in data and not isinstance(self.fields[name], Further):
                values[name] = value
            elif name in data:
                values = value | values
        return values


def body_of(name: str, *sources: Source, needs: Collection[str] | None = None) -> type[Input]:
    """A later source replaces a field or, with None, removes it.

    `needs` names the required ones, where the page gives the others an initial value.
    """

    @cache
    def typed() -> dict[str, serializers.Field]:
        with translation.override("en"):
            merged = {n: field for source in sources for n, field in _fields(source).items()}
            return {
                n: _typed(field, None if needs is None else n in needs)
                for n, field in merged.items()
                if field is not None
            }

    title = name.title().replace("_", "")
    return type(title, (FormBody,), {"get_fields": lambda _self: deepcopy(typed())})


def takes_files(body: type[Input]) -> bool:
    fields = (getattr(field, "child", field) for field in body().fields.values())
    return any(isinstance(field, serializers.FileField) for field in fields)


def _fields(source: Any) -> Fields:
    if isinstance(source, type):
        return source.base_fields  # type: ignore[attr-defined]
    return source().fields if callable(source) else source


def _typed(field: Any, required: bool | None) -> serializers.Field:
    if isinstance(field, serializers.Field):
        return field
    if required is None:
        required = field.required and field.initial is None
    # Those of a model or of a function depend on the lab.
    choices = field.choices if isinstance(getattr(field, "choices", None), list) else []
    values = [str(value) for value, _title in choices if value != ""]
    is_decision = values == ["yes", "no"]
    said = [f"{field.label}." if field.label else "", strip_tags(str(field.help_text))]
    if 0 < len(values) <= _MOST_LISTED and not is_decision:
        said.append(f"Values: {', '.join(values)}.")
    if isinstance(field, PictureField):
        said.append("null removes it.")
    options: dict[str, Any] = {"required": required, "help_text": " ".join(filter(None, said))}
    if is_decision:
        return Decision(**options)
    if make := next((make for types, make in _TYPES if isinstance(field, types)), None):
        has_null = not (field.required or isinstance(field, forms.BooleanField))
        return make(allow_null=has_null, **options)
    if getattr(field, "coerce", None) is int:
        return serializers.IntegerField(allow_null=not field.required, **options)
    options["max_length"] = getattr(field, "max_length", None)
    return serializers.CharField(
        allow_blank=not field.required,
        trim_whitespace=False,
        write_only=isinstance(field.widget, forms.PasswordInput),
        **options,
    )
