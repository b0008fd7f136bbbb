"""What the client declares before testing: the subject, the mode, and any targets."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from methods.robots.rules.schema import RobotsStandard
from web.tags import say

_PERCENTAGES = ("success", "intervention", "decay")


def fields(standard: RobotsStandard) -> dict[str, forms.Field]:
    def choice(label: str, options: Mapping[str, object]) -> forms.Field:
        return forms.ChoiceField(label=label, choices=[(k, say(v)) for k, v in options.items()])

    targets = {
        "success": _("Target: success rate at least (%)"),
        "time": _("Target: mean task time at most (s)"),
        "intervention": _("Target: intervention rate at most (%)"),
        "decay": _("Target: decay at most (%)"),
        "energy": _("Target: mean energy at most (J)"),
    }
    hints = {
        "success": _("Targets are optional. The certificate prints each as met or not."),
        "energy": _("In simulation alone, this is held against mechanical work."),
    }
    return {
        "subject": choice(_("Subject of the test"), standard.subjects),
        "mode": choice(_("Mode of testing"), standard.modes),
        **{
            f"target_{metric}": forms.DecimalField(
                label=label,
                required=False,
                min_value=0,
                max_value=100 if metric in _PERCENTAGES else 10**9,
                decimal_places=2,
                help_text=hints.get(metric, ""),
            )
            for metric, label in targets.items()
        },
    }


def as_conventions(declared: Mapping[str, Any]) -> dict[str, Any]:
    """The plan freezes the declaration, so that the grader and the verifier have it."""
    given = {
        name.removeprefix("target_"): Decimal(value)
        for name, value in declared.items()
        if name.startswith("target_") and value is not None
    }
    return {
        **{name: declared[name] for name in ("subject", "mode") if name in declared},
        "targets": {m: value / 100 if m in _PERCENTAGES else value for m, value in given.items()},
    }
