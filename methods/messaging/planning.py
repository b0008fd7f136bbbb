"""A plan of the applicable requirements' cases, each with its repeats."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any, cast

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.errors import Refusal
from evaluations.freezing import Pick, PlanForm
from evaluations.models import Commission
from evaluations.outline import PlanOutline
from methods.messaging import declaration, labels
from methods.messaging.rules.schema import MessagingConventions, MessagingStandard
from web.long_lists import ChecklistField
from web.tags import say

_COUNTS = ("repeats", "judged_repeats")
_WAITS = ("reply_seconds", "quiet_seconds", "patience_seconds", "audit_delay", "session_gap")
_PHRASES = ("hint_words", "error_words")


def _wait(label: Any, most: int) -> forms.DecimalField:
    return forms.DecimalField(
        label=label, min_value=Decimal("0.05"), max_value=most, decimal_places=2
    )


class ConformityForm(PlanForm):
    repeats = forms.IntegerField(
        label=gettext_lazy("Repeats of a case that is checked automatically"),
        min_value=1,
        max_value=10,
    )
    judged_repeats = forms.IntegerField(
        label=gettext_lazy("Repeats of a case that a tester judges"), min_value=1, max_value=10
    )
    left_out = ChecklistField(
        label=gettext_lazy("Requirements that do not apply"),
        required=False,
        help_text=gettext_lazy("The report lists them, and the certificate names any “shall”."),
    )
    why = forms.CharField(
        label=gettext_lazy("Why they do not apply"), required=False, max_length=300
    )
    hint_words = forms.CharField(
        label=gettext_lazy("Also accept as a waiting hint"), required=False, max_length=60
    )
    error_words = forms.CharField(
        label=gettext_lazy("Also accept as an error message"), required=False, max_length=60
    )
    reply_seconds = _wait(gettext_lazy("Longest wait for an answer (s)"), 120)
    quiet_seconds = _wait(gettext_lazy("Silence that ends an answer (s)"), 20)
    patience_seconds = _wait(gettext_lazy("Further wait after a wrong answer (s)"), 60)
    audit_delay = _wait(gettext_lazy("Length of a delayed audit (s)"), 60)
    session_gap = _wait(gettext_lazy("Gap before a later session (s)"), 600)

    def __init__(self, commission: Commission, **options: Any) -> None:
        super().__init__(commission, **options)
        standard: MessagingStandard = self.standard
        declared = commission.declared
        self.waking = declaration.waking(declared)
        self.ruled_out = {
            requirement.id: labels.OTHER_WAKING if requirement.waking else labels.ONE_MODE
            for requirement in standard.requirements
            if requirement.waking not in (None, self.waking.get("waking", "chatbot"))
            or (requirement.several_modes and not declared.get("other_modes"))
        }
        applicable = (r for r in standard.requirements if r.id not in self.ruled_out)
        self.offer(
            "left_out",
            {r.id: f"{r.id} {say(r.title)} · {labels.GROUPS[r.group]}" for r in applicable},
        )
        self.initial = {
            **{name: getattr(self.earlier, name) for name in (*_COUNTS, *_WAITS)},
            **{
                name: _added(standard, self.earlier, name) if self.plan else declared.get(name)
                for name in _PHRASES
            },
            "left_out": [id for id in self.earlier.not_applicable if id not in self.ruled_out],
        }

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if set(data.get("left_out", ())) - set(self.initial["left_out"]) and not data.get("why"):
            self.add_error("why", _("Give the reason why these requirements do not apply."))
        if data.get("audit_delay", 0) >= data.get("reply_seconds", Decimal("Infinity")):
            self.add_error("audit_delay", _("The audit must end within the wait for an answer."))
        return data

    def conventions(self) -> MessagingConventions:
        data, usual = self.cleaned_data, self.standard.conventions
        reasons = {id: self.earlier.not_applicable.get(id, data["why"]) for id in data["left_out"]}
        return MessagingConventions.model_validate(
            {
                **usual.model_dump(),
                **self.waking,
                **{name: data[name] for name in (*_COUNTS, *_WAITS)},
                **{name: [*getattr(usual, name), *filter(None, [data[name]])] for name in _PHRASES},
                "not_applicable": {**reasons, **self.ruled_out},
            }
        )

    def picks(self) -> Iterator[Pick]:
        chosen = self.conventions()
        self._require_unbiased(chosen)
        applicable = [r for r in self.standard.requirements if r.id not in chosen.not_applicable]
        if not any(requirement.group == "shall" for requirement in applicable):
            raise Refusal(_("At least one “shall” requirement must apply."))
        ids = {requirement.id for requirement in applicable}
        repeats = {
            "checks": chosen.repeats,
            "both": chosen.judged_repeats,
            "tester": chosen.judged_repeats,
            "inspection": 1,
        }
        versions = [v for v in self.library() if ids & set(v.facts["requirements"])]
        for way, count in repeats.items():
            for version in versions:
                if version.facts["labels"]["decided_by"] == way:
                    yield from (Pick(version, f"#{number}") for number in range(1, count + 1))

    @classmethod
    def facts(
        cls, standard: MessagingStandard, outline: PlanOutline
    ) -> list[tuple[object, object]]:
        chosen, fields = cast(MessagingConventions, outline.conventions), cls.base_fields
        rows: list[tuple[object, object]] = [
            (_("How the agent is woken"), declaration.ways_of_waking()[chosen.waking]),
            (_("Different cases"), len({case.key for case in outline.cases})),
            *((fields[name].label, getattr(chosen, name)) for name in _COUNTS),
            (_("Share of repeats that must pass"), f"{chosen.pass_share:.0%}"),
            (_("A waiting hint is due within (s)"), chosen.hint_within),
            *((fields[name].label, getattr(chosen, name)) for name in _WAITS),
            *((fields[name].label, _added(standard, chosen, name)) for name in _PHRASES),
            (fields["left_out"].label, len(chosen.not_applicable)),
        ]
        return [(label, value) for label, value in rows if value]

    def _require_unbiased(self, chosen: MessagingConventions) -> None:
        """With results known, neither more repeats nor fewer requirements may rescue an agent."""
        facts = list(self.tried.values_list("version__facts", flat=True))
        if not facts:
            return
        if any(getattr(chosen, name) != getattr(self.earlier, name) for name in _COUNTS):
            raise Refusal(_("The repeats cannot change once testing has begun."))
        tested = {id for each in facts for id in each["requirements"]}
        if any(each["scripted"] for each in facts):
            tested |= {each.id for each in self.standard.requirements if each.watched}
        if late := tested & (chosen.not_applicable.keys() - self.earlier.not_applicable.keys()):
            message = _("Requirements that have been tested stay applicable: %s.")
            raise Refusal(message % ", ".join(sorted(late)))


def _added(standard: MessagingStandard, chosen: MessagingConventions, name: str) -> str:
    return "".join(getattr(chosen, name)[len(getattr(standard.conventions, name)) :])
