import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from methods.messaging.adapters.maap.cards import place
from methods.messaging.adapters.maap.messages import Location

_PLACE = re.compile(r"([-+.\d]+)[\s,，;；]+([-+.\d]+)[\s,，;；]*(.*)")


class AccountForm(forms.Form):
    hosts = forms.CharField(
        label=_("Hosts that the lab may call"),
        max_length=5000,
        required=False,
        widget=forms.Textarea({"rows": 3, "class": "code"}),
        help_text=_(
            "One a line, with its port unless that is 80 or 443: the webhook's, and any that "
            "serves the agent's files. For a name on a private network, add its address too."
        ),
    )
    chatbot_id = forms.CharField(
        label=_("Chatbot id"),
        max_length=100,
        required=False,
        help_text=_("The one that the service already has, or leave it empty for a new one."),
    )
    origin = forms.CharField(
        label=_("The lab's address, as the vendor reaches it"),
        max_length=200,
        required=False,
        help_text=_("Only if it differs from the address of these pages. Workers must reach it."),
    )

    def clean_hosts(self) -> list[str]:
        return re.split(r"[\s,，;；、]+", self.cleaned_data["hosts"])


class StartForm(forms.Form):
    item = forms.CharField(required=False, max_length=40)
    request_key = forms.CharField(required=False, max_length=100)


class MessageForm(forms.Form):
    text = forms.CharField(
        label=_("Message"),
        max_length=5000,
        required=False,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    file = forms.FileField(label=_("Picture, recording or video"), max_length=200, required=False)
    location = forms.CharField(
        label=_("Location"),
        max_length=200,
        required=False,
        widget=forms.TextInput({"placeholder": "39.9087, 116.3975 天安门"}),
    )
    tap = forms.CharField(max_length=50, required=False, widget=forms.HiddenInput)
    user = forms.ChoiceField(
        label=_("Write as"), choices=[("a", _("User A")), ("b", _("User B"))], required=False
    )
    audit = forms.ChoiceField(
        label=_("Media audit"),
        choices=[
            ("approve", _("Approve at once")),
            ("delay", _("Approve after 10 s")),
            ("reject", _("Reject the media")),
        ],
        required=False,
    )

    def clean_location(self) -> Location | None:
        if not (typed := self.cleaned_data["location"]):
            return None
        if (found := _PLACE.fullmatch(typed)) and (location := place(*found.groups())):
            return location
        raise forms.ValidationError(_("Write latitude, then longitude, then a name if you like."))

    def clean(self) -> dict[str, Any]:
        given = {name: value for name, value in self.cleaned_data.items() if value}
        # A tap leaves what is half typed alone.
        kept = ("tap", "audit") if "tap" in given else given
        return {name: given[name] for name in kept if name in given}
