"""The pages' forms, filled in from JSON and described in it, so that their rules exist once."""

from collections.abc import Collection, Mapping
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _
from rest_framework import serializers

from labsite.api.endpoints import Output

_SEVERAL = (forms.MultipleChoiceField, forms.ModelMultipleChoiceField)
# The first that fits.
_KINDS: dict[str, Any] = {
    "list": _SEVERAL,
    "choice": forms.ChoiceField,
    "decimal": forms.DecimalField,
    "integer": forms.IntegerField,
    "text": forms.Field,
}


class FormField(Output):
    name = serializers.CharField()
    title = serializers.CharField()
    hint = serializers.CharField()
    kind = serializers.CharField(help_text=", ".join(_KINDS))
    needed = serializers.BooleanField()
    fixed = serializers.BooleanField(help_text="It can no longer change.")
    value = serializers.JSONField(help_text="What it takes if left out: a text or a list of texts.")
    options = serializers.DictField(child=serializers.CharField(), help_text="Titles, by value.")


def described(form: forms.BaseForm) -> list[dict[str, Any]]:
    return [
        {
            "name": name,
            "title": field.label,
            "hint": field.help_text,
            "kind": next(kind for kind, types in _KINDS.items() if isinstance(field, types)),
            "needed": field.required,
            "fixed": field.disabled,
            "value": _typed(field, form[name].value()),
            "options": {str(value): title for value, title in getattr(field, "choices", ())},
        }
        for name, field in form.fields.items()
    ]


def filled(
    form: forms.BaseForm, values: Mapping[str, Any], also: Collection[str] = ()
) -> dict[str, Any]:
    """Submit an unbound form. As on its page, a field that is left alone has its initial value.

    The values named in `also` pass through to the service where the page has no field for them.
    """
    passed = {name: values[name] for name in also if name in values and name not in form.fields}
    values = {name: value for name, value in values.items() if name not in passed}
    data: MultiValueDict[str, str] = MultiValueDict()
    faults = {name[:40]: _("There is no such field.") for name in values if name not in form.fields}
    files: MultiValueDict[str, Any] = MultiValueDict()
    for name, field in form.fields.items():
        if isinstance(field, forms.FileField):
            given = values.get(name, [])
            uploads = given if isinstance(given, list) else [given]
            if given is None:
                data[f"{name}-clear"] = "on"
            elif not all(isinstance(each, UploadedFile) for each in uploads):
                faults[name] = _("Send a file, in a multipart body.")
            elif uploads:
                files.setlist(name, uploads)
            continue
        shown = _typed(field, form[name].value())
        typed = _typed(field, values[name]) if name in values else shown
        if typed is None:
            several = isinstance(field, _SEVERAL)
            faults[name] = _("Give a list of values.") if several else _("Give a single value.")
        elif field.disabled and typed != shown:
            faults[name] = _("This can no longer change. Leave it out.")
        else:
            data.setlist(name, typed if isinstance(typed, list) else [typed])
    form.data, form.files, form.is_bound = data, files, True
    if not (faults or form.is_valid()):
        faults = {name: " ".join(map(str, errors)) for name, errors in form.errors.items()}
    if faults:
        raise serializers.ValidationError(faults)
    return form.cleaned_data | passed


def _typed(field: forms.Field, value: Any) -> str | list[str] | None:
    """As a browser would send it, or None for a value of the wrong shape."""
    if not isinstance(field, _SEVERAL):
        return None if isinstance(value, list | dict) else "" if value is None else str(value)
    if value is not None and not isinstance(value, list | tuple):
        return None
    return [str(each) for each in value or ()]
