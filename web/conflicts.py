"""Noticing that what a form edits was saved by someone else while the form was open.

The form carries a digest of each initial value that it showed. If one differs when the form comes
back, nothing is saved: it is shown again with the other's changes and the person's own.
"""

import difflib
import hashlib
from typing import Any

from django import forms
from django.forms.boundfield import BoundField
from django.utils.html import format_html
from django.utils.translation import gettext as _

from web.tags import commas

FIELD = "seen-values"


def check(form: forms.BaseForm) -> None:
    """Makes the form invalid if there is a conflict."""
    carry(form)
    if not (form.is_bound and FIELD in form.data):
        return
    seen = dict(pair.rpartition(":")[::2] for pair in form.data[FIELD].split())
    changed = [
        field
        for field in _watched(form)
        if _digest(_stored(field)) != seen.get(field.name, _digest([]))
        and _stored(field) != _entered(field)
    ]
    if not changed:
        return
    merged: Any = form.data.copy()  # type: ignore[attr-defined]
    for field in changed:
        if _digest(_entered(field)) == seen.get(field.name, _digest([])):
            merged.setlist(field.html_name, _stored(field))
        else:
            field.field.saved_meanwhile = _in_words(field)  # type: ignore[attr-defined]
    form.data = merged
    form.full_clean()
    message = _(
        "Someone else has saved since you opened this page, and changed: %s. Nothing of yours is "
        "saved yet. The form now has their changes where you made none. Check it, and save again."
    )
    form.add_error(None, message % commas(field.label for field in changed))
    _show(form, _fingerprint(form))


def carry(form: forms.BaseForm) -> None:
    """Gives the form its `seen_values`, which its template must print."""
    if form.is_bound and FIELD in form.data:
        _show(form, form.data[FIELD])
    elif form.initial:
        _show(form, _fingerprint(form))


def _show(form: forms.BaseForm, value: str) -> None:
    field = format_html('<input type="hidden" name="{}" value="{}">', FIELD, value)
    form.seen_values = field  # type: ignore[attr-defined]


def _watched(form: forms.BaseForm) -> list[BoundField]:
    return [
        field
        for field in form.visible_fields()
        if not (field.field.disabled or callable(field.field.initial))
        and not isinstance(field.field.widget, forms.FileInput | forms.PasswordInput)
    ]


def _fingerprint(form: forms.BaseForm) -> str:
    return " ".join(f"{field.name}:{_digest(_stored(field))}" for field in _watched(form))


def _stored(field: BoundField) -> list[str]:
    return _as_sent(field, field.field.prepare_value(field.initial))


def _entered(field: BoundField) -> list[str]:
    return _as_sent(field, field.data)


def _as_sent(field: BoundField, value: Any) -> list[str]:
    """As a browser would send it, so that a stored value and an entered one compare."""
    widget = field.field.widget
    if isinstance(widget, forms.CheckboxInput):
        return ["on"] if value else []
    shown: Any = widget.format_value(value)
    texts = shown if isinstance(shown, list) else [shown or ""]
    return sorted(filter(None, (str(text).replace("\r\n", "\n").strip() for text in texts)))


def _digest(values: list[str]) -> str:
    return hashlib.sha256(ascii(values).encode()).hexdigest()[:16]


def _in_words(field: BoundField) -> str:
    """The other's value or, of a long text, the lines in which it differs from the person's."""
    theirs, own = ("\n".join(values) for values in (_stored(field), _entered(field)))
    if choices := getattr(field.field, "choices", None):
        labels = {str(value): label for value, label in choices}
        return commas(labels.get(value, value) for value in _stored(field)) or "—"
    if "\n" not in theirs:
        return theirs or "—"
    lines = difflib.unified_diff(own.splitlines(), theirs.splitlines(), n=0, lineterm="")
    return "\n".join(line for line in list(lines)[2:] if not line.startswith("@@"))
