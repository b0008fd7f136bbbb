"""A form for each way of writing voice cases, and one for a draft."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from common.errors import Refusal
from evaluations import library
from evaluations.packs.parts import Text
from evaluations.writing.forms import BatchForm, CodeField, DocumentForm, RewriteForm
from evaluations.writing.hooks import Fields
from methods.voice.rules.schema import LEVELS, VoiceStandard
from methods.voice.sheets import cells
from methods.voice.writing.rewording import KINDS
from web.tags import say


class NamesField(forms.CharField):
    """Several names in one line."""

    def clean(self, value: Any) -> Any:
        return [name for part in cells.NAMES.split(super().clean(value)) if (name := part.strip())]


class LabelledForm(BatchForm):
    skill = forms.ChoiceField(label=_("Skill"))
    semantic = forms.ChoiceField(label=_("Semantic item"), initial="wording/direct")
    intelligence = forms.ChoiceField(label=_("Intelligence level"))
    difficulty = forms.ChoiceField(label=_("Difficulty"))
    intents = NamesField(label=_("Expected intent"), max_length=200)
    action = forms.CharField(label=_("Expected action"), max_length=125, required=False)

    def __init__(self, standard: VoiceStandard, **options: Any) -> None:
        super().__init__(standard, **options)
        self.offer("intelligence", standard.intelligence)
        self.offer("difficulty", standard.difficulties)
        for name, labels in (("skill", standard.skills), ("semantic", standard.semantics)):
            self.fields[name].choices = [  # type: ignore[attr-defined]
                (id, f"{say(labels[group])} / {say(text)}" if group in labels else say(text))
                for id, text in labels.items()
                if (group := id.partition(LEVELS)[0]) != id and id != "meaning/rejection"
            ]


class KeywordsForm(LabelledForm):
    keywords = CodeField(
        _("Keywords"),
        help_text=_("A line for each slot, such as “degrees: 二十二 = 22, 二十六 = 26”."),
    )
    pairwise = forms.BooleanField(
        label=_("Cover each pair of keywords, not each combination"), required=False
    )
    patterns = CodeField(
        _("Sentence patterns"),
        limit=5000,
        help_text=_(
            "One a line, such as “把温度调到{degrees}度”. || separates a dialogue's turns."
        ),
    )
    slots = forms.CharField(
        label=_("Expected slots"),
        max_length=2000,
        required=False,
        help_text=_("By default, the keywords in the pattern. Or “state=on; zone={zone.value}”."),
    )


class VoiceDocumentForm(DocumentForm, LabelledForm):
    intents = NamesField(
        label=_("Expected intent"),
        max_length=200,
        required=False,
        help_text=_("If it is empty, the model writes it, or you add it to each draft."),
    )

    def request(self) -> dict[str, Any]:
        data = super().request()
        cases = library.cases_of(self.standard.id).filter(current__content__skill=data["skill"])
        known = {
            i for its in cases.values_list("current__content__intents", flat=True) for i in its
        }
        return {**data, "known_intents": ", ".join(sorted(known))}


class RewordingForm(RewriteForm):
    def kinds_of(self, standard: VoiceStandard) -> Mapping[str, Text]:
        return {kind: standard.semantics[kind] for kind in KINDS if kind in standard.semantics}

    def describe(self, content: Fields) -> str:
        return " → ".join(content["turns"])[:60]


class DraftForm(forms.Form):
    turns = CodeField(_("What to say"), help_text=_("A line for each turn."))
    intents = NamesField(label=_("Expected intent"), max_length=200)
    slots = forms.CharField(
        label=_("Expected slots"),
        max_length=5000,
        required=False,
        help_text=_("name=value; name=value. Empty means none, and * any."),
    )
    action = forms.CharField(label=_("Expected action"), max_length=125, required=False)
    contains = NamesField(label=_("The reply must hold"), max_length=2000, required=False)

    def __init__(self, fields: Fields, **options: Any) -> None:
        initial = {
            "turns": "\n".join(fields["turns"]),
            "slots": cells.written_slots(fields.get("slots")),
            "action": fields.get("action", ""),
            **{name: "; ".join(fields.get(name, ())) for name in ("intents", "contains")},
        }
        super().__init__(initial=initial, **options)

    def clean_turns(self) -> list[str]:
        return [turn for line in self.cleaned_data["turns"].splitlines() if (turn := line.strip())]

    def clean_slots(self) -> dict[str, str] | None:
        try:
            text = self.cleaned_data["slots"]
            return None if text == cells.ANY_SLOTS else cells.slots_in(text)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
