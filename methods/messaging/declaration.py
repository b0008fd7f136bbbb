"""What the client declares before testing: how the agent is woken, and how it words things."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from methods.messaging.rules.schema import MessagingStandard


def ways_of_waking() -> dict[str, str]:
    return {
        "chatbot": _("It has a chatbot of its own"),
        "suggestion": _("By a tap on a suggested reply"),
        "words": _("By what the user writes or says"),
    }


class _WakeWords(forms.CharField):
    """Needed unless the agent has a chatbot of its own, which only the whole form's data shows."""

    class Widget(forms.TextInput):
        needed = False

        def value_from_datadict(self, data: Mapping, files: object, name: str) -> object:
            self.needed = data.get("waking") in ("suggestion", "words")
            return data.get(name)

    widget = Widget

    def validate(self, value: str) -> None:
        if self.widget.needed and not value:
            raise forms.ValidationError(_("Say what wakes the agent."))


def fields(standard: MessagingStandard) -> dict[str, forms.Field]:
    modes = [("keyword", _("By keyword")), ("nlp", _("By conventional NLP"))]
    return {
        "waking": forms.ChoiceField(
            label=_("How the agent is woken"), choices=list(ways_of_waking().items())
        ),
        "wake_words": _WakeWords(
            label=_("Words that wake it"),
            required=False,
            max_length=200,
            help_text=_("The suggestion's text, or what the user writes."),
        ),
        "wake_postback": forms.CharField(
            label=_("The suggestion's postback data"), required=False, max_length=2048
        ),
        "other_modes": forms.MultipleChoiceField(
            label=_("Other ways in which the platform replies"),
            choices=modes,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        ),
        "hint_words": forms.CharField(
            label=_("Its waiting hint"),
            required=False,
            max_length=60,
            help_text=_("A phrase that is in every hint. Common ones are recognised anyway."),
        ),
        "error_words": forms.CharField(
            label=_("Its message for unreadable input"), required=False, max_length=60
        ),
        "models": forms.CharField(label=_("Underlying models"), required=False, max_length=300),
    }


def waking(declared: Mapping[str, Any]) -> dict[str, str]:
    """The part of the declaration that becomes conventions as it stands."""
    names = ("waking", "wake_words", "wake_postback")
    return {name: declared[name] for name in names if declared.get(name)}
