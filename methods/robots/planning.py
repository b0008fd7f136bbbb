"""A plan of tasks × conditions × trials."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.errors import Refusal
from evaluations.freezing import Pick, PlanForm
from evaluations.models import CaseVersion, Commission
from evaluations.outline import PlanOutline
from methods.robots import declaration
from methods.robots.rules.schema import (
    BASELINE,
    COMBINED,
    DYNAMIC,
    MOST_TRIALS,
    REAL,
    STATIC,
    RobotsConventions,
    RobotsStandard,
)
from web.tags import commas, say

_MOST_ITEMS = 20_000


class TrialsForm(PlanForm):
    tasks = forms.MultipleChoiceField(
        label=gettext_lazy("Tasks"), widget=forms.CheckboxSelectMultiple({"class": "stacked"})
    )
    perturbations = forms.MultipleChoiceField(
        label=gettext_lazy("Perturbations"),
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "stacked"}),
        help_text=gettext_lazy("Each task runs undisturbed, and under those of these that it has."),
    )
    simulation = forms.ChoiceField(label=gettext_lazy("Simulation"), widget=forms.RadioSelect)
    trials = forms.IntegerField(
        label=gettext_lazy("Trials of each task under each condition"),
        min_value=1,
        max_value=MOST_TRIALS,
    )
    site_trials = forms.IntegerField(
        label=gettext_lazy("Trials on site, if fewer"),
        min_value=1,
        max_value=MOST_TRIALS,
        required=False,
    )

    def __init__(self, commission: Commission, **options: Any) -> None:
        super().__init__(commission, **options)
        standard: RobotsStandard = self.standard
        self.declared = RobotsConventions.model_validate(
            standard.conventions.model_dump() | declaration.as_conventions(commission.declared)
        )
        mode = self.declared.mode
        widest = REAL if mode == COMBINED else mode
        tasks = [case for version in self.library() if (case := version.parsed).conditions(widest)]
        offered = {condition for task in tasks for condition in task.conditions(widest)}
        self.offer(
            "tasks",
            {t.key: f"{t.key} {say(t.title)} · {say(standard.tiers[t.tier])}" for t in tasks},
        )
        self.offer(
            "perturbations",
            {
                name: f"{say(kind.title)} · {say(standard.categories[kind.category])}"
                for name, kind in standard.perturbations.items()
                if name in offered
            },
        )
        self.offer("simulation", {name: say(standard.modes[name]) for name in (STATIC, DYNAMIC)})
        if mode != COMBINED:
            del self.fields["simulation"], self.fields["site_trials"]
        simulable = [task.key for task in tasks if task.scene]
        if mode == COMBINED:
            text = _("These also run in simulation: %s.") % commas(simulable)
            self.fields["tasks"].help_text = text
        self.initial = {
            "tasks": [] if mode == REAL else simulable,
            "perturbations": sorted(offered - {BASELINE}),
            "simulation": STATIC,
            "trials": self.declared.trials,
            **(_chosen(self.plan.outline) if self.plan else {}),
        }

    def conventions(self) -> RobotsConventions:
        return self.declared.model_copy(update={"trials": self.cleaned_data["trials"]})

    def picks(self) -> list[Pick]:
        chosen = self.cleaned_data
        trials = {self.declared.mode: chosen["trials"]}
        if self.declared.mode == COMBINED:
            on_site = min(chosen["site_trials"] or MOST_TRIALS, chosen["trials"])
            trials = {chosen["simulation"]: chosen["trials"], REAL: on_site}
        versions = [v for v in self.library() if v.parsed.key in chosen["tasks"]]
        cells = [
            (version, mode, condition)
            for mode in trials
            for version in versions
            for condition in version.parsed.conditions(mode)
            if condition in (BASELINE, *chosen["perturbations"])
        ]
        if {mode for _version, mode, _condition in cells} != set(trials):
            raise Refusal(_("Choose at least one task that runs in simulation."))
        if (size := sum(trials[mode] for _version, mode, _condition in cells)) > _MOST_ITEMS:
            message = _("That makes %(size)d trials, and a plan takes at most %(most)d.")
            raise Refusal(message % {"size": size, "most": _MOST_ITEMS})
        self._require_whole_series(trials)
        return [pick for cell in cells for pick in self._trials(*cell, trials[cell[1]])]

    @classmethod
    def facts(cls, standard: RobotsStandard, outline: PlanOutline) -> list[tuple[object, object]]:
        chosen, modes = _chosen(outline), Counter(case.labels["mode"] for case in outline.cases)
        kinds = [standard.perturbations[name] for name in chosen["perturbations"]]
        tested = {kind.category for kind in kinds}
        left = [say(title) for name, title in standard.categories.items() if name not in tested]
        rows: list[tuple[object, object]] = [
            *((say(standard.modes[mode]), _("%d trials") % n) for mode, n in modes.items()),
            (_("Tasks"), len(chosen["tasks"])),
            (_("Trials a condition"), chosen["trials"]),
            (_("Of these, on site"), chosen["site_trials"]),
            (_("Perturbations"), " · ".join(say(kind.title) for kind in kinds)),
            (_("Categories not tested"), " · ".join(left)),
        ]
        return [(label, value) for label, value in rows if value]

    def _require_whole_series(self, trials: dict[str, int]) -> None:
        """Otherwise a revision could end a series of trials while its results are good."""
        attempted = set(map(str, self.tried.values_list("id", flat=True)))
        begun = {case.labels["mode"] for case in self.planned if case.item in attempted}
        for mode in begun & set(trials):
            size = max(int(c.labels["trial"]) for c in self.planned if c.labels["mode"] == mode)
            if trials[mode] < size:
                message = _("%(mode)s: trials have begun, so their number stays at least %(size)d.")
                raise Refusal(message % {"mode": say(self.standard.modes[mode]), "size": size})

    def _trials(
        self, version: CaseVersion, mode: str, condition: str, count: int
    ) -> Iterator[Pick]:
        kind = self.standard.perturbations.get(condition)
        category = kind.category if kind else BASELINE
        for number in range(1, count + 1):
            # Neither mode nor condition enters the seed, so that a trial's twins start alike.
            seed = hashlib.sha256(f"{self.seed}:{version.case_id}:{number}".encode()).hexdigest()
            labels = {"mode": mode, "condition": condition, "category": category}
            variant = f"{mode}/{condition}/{number}"
            yield Pick(version, variant, int(seed[:12], 16), {**labels, "trial": str(number)})


def _chosen(outline: PlanOutline) -> dict[str, Any]:
    """The form's data that gives this plan."""

    def values(label: str) -> list[str]:
        return list(dict.fromkeys(case.labels[label] for case in outline.cases))

    trials = max(map(int, values("trial")))
    on_site = [int(case.labels["trial"]) for case in outline.cases if case.labels["mode"] == REAL]
    return {
        "tasks": values("task"),
        "perturbations": [name for name in values("condition") if name != BASELINE],
        "simulation": values("mode")[0],
        "trials": trials,
        "site_trials": max(on_site) if 0 < max(on_site, default=0) < trials else None,
    }
