"""A form's list of checkboxes that may run to thousands."""

from html import escape
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _


class Checkboxes(forms.CheckboxSelectMultiple):
    """Ungrouped. Django would render four templates for each box."""

    def __init__(self, attrs: dict[str, Any] | None = None) -> None:
        super().__init__({"class": "long", **(attrs or {})})

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        shared, ticked = self.build_attrs(self.attrs, attrs), set(self.format_value(value) or ())
        around = flatatt({key: shared.pop(key) for key in ("id", "class") if key in shared})
        start = f'<div><label><input type="checkbox" name="{escape(name)}"{flatatt(shared)}'
        boxes = "\n".join(
            f'{start} value="{escape(str(each))}"{" checked" * (str(each) in ticked)}> '
            f"{escape(str(label))}</label></div>"
            for each, label in self.choices
        )
        return format_html("<div{}>{}</div>", around, SafeString(boxes))


def tick_all(name: str) -> SafeString:
    """For the help text of the field of that name."""
    return format_html('<button type="button" data-ticks="{}">{}</button>', name, _("Tick all"))


class ChecklistField(forms.MultipleChoiceField):
    widget = Checkboxes

    def validate(self, value: list[str]) -> None:
        """Django would search all the choices for each ticked one."""
        offered = {str(each) for each, _label in self.widget.choices}
        super().validate([each for each in value if each not in offered] or value[:1])
