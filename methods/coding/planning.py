"""The plan of a code assistant: k samples of each case, and a seeded draw for the other tasks."""

import hashlib
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import Any, cast

from django import forms
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.errors import Refusal
from evaluations.freezing import Pick, PlanForm
from evaluations.models import CaseVersion, Commission, PlanItem, SetVersion
from evaluations.outline import PlanOutline
from evaluations.writing.models import Judge
from methods.coding import execution, labels, perturbations
from methods.coding.rules.languages import LANGUAGES
from methods.coding.rules.schema import CodingCase, CodingConventions, CodingStandard, JudgeName
from web.tags import commas, say

_MOST_ITEMS = 50_000
_MOST_JUDGES = 7
_MOST_AT_ONCE = 64
# They decide verdicts that are already on record.
_FIXED_ONCE_TRIED = ("roes_weight", "first_token_at_most", "total_time_at_most")
_CHOSEN = ("k", "repeats", "concurrency", *_FIXED_ONCE_TRIED)
_COMMENT = re.compile(r"\"{3}(.*?)\"{3}|'{3}(.*?)'{3}|/\*(.*?)\*/", re.DOTALL)
_BREAK = re.compile(r"\n[ \t]*")


def perturbed(case: CodingCase, kind: str, seed: int) -> CodingCase:
    """Changes the request, or the stub's description if that says more, as HumanEval's does."""
    names = "\n".join([_COMMENT.sub("", case.stub), case.setup, case.tests, case.json_schema])
    start, end = _description(case.stub)
    if end - start <= len(case.prompt):
        prompt = perturbations.perturb(case.prompt, kind, seed, code=names)
        return case.model_copy(update={"prompt": prompt})
    # Indented lines would be taken for code.
    text = case.stub[start:end]
    breaks, flat = iter(_BREAK.findall(text)), _BREAK.sub("\n", text)
    changed = perturbations.perturb(flat, kind, seed, code=names)
    text = re.sub("\n", lambda _found: next(breaks, "\n"), changed)
    return case.model_copy(update={"stub": case.stub[:start] + text + case.stub[end:]})


def _description(stub: str) -> tuple[int, int]:
    """Where the last docstring or block comment has its words, up to the first example."""
    if not (comments := list(_COMMENT.finditer(stub))):
        return 0, 0
    inside = comments[-1].lastindex or 0
    words = comments[-1][inside].partition(">>>")[0]
    start = comments[-1].start(inside)
    return start + len(words) - len(words.lstrip()), start + len(words.rstrip())


class LoadsField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> tuple[int, ...]:
        parts = re.findall(r"[^\s,;，；、]+", super().clean(self.prepare_value(value)))
        if not parts or not all(p.isdecimal() and 1 <= int(p) <= _MOST_AT_ONCE for p in parts):
            raise forms.ValidationError(_("Write numbers from 1 to 64, like 1, 4, 16."))
        return tuple(sorted(set(map(int, parts))))


def _limit(label: Any) -> forms.DecimalField:
    return forms.DecimalField(
        label=label, min_value=Decimal("0.01"), max_digits=6, decimal_places=2
    )


class CodingPlanForm(PlanForm):
    scenarios = forms.MultipleChoiceField(
        label=gettext_lazy("Scenarios"), widget=forms.CheckboxSelectMultiple
    )
    without = forms.MultipleChoiceField(
        label=gettext_lazy("Languages to leave out"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    tasks = forms.MultipleChoiceField(
        label=gettext_lazy("Tasks besides accuracy"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    k = forms.IntegerField(
        label=gettext_lazy("Samples of each case (k)"), min_value=1, max_value=100
    )
    judges = forms.ModelMultipleChoiceField(
        Judge.objects.none(),
        label=gettext_lazy("Judges"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=gettext_lazy(
            "A manager registers judges under the standard. With none, testers mark every answer."
        ),
    )
    roes_weight = forms.DecimalField(
        label=gettext_lazy("Weight of RoES (w1)"),
        min_value=0,
        max_value=1,
        decimal_places=2,
        help_text=gettext_lazy("The rubric has the rest (w2). At 1, code needs no judge."),
    )
    repeats = forms.IntegerField(
        label=gettext_lazy("Repeats for consistency"), min_value=2, max_value=20
    )
    concurrency = LoadsField(label=gettext_lazy("Requests at once, for performance"), max_length=40)
    first_token_at_most = _limit(gettext_lazy("Limit on the first token, P95 (s)"))
    total_time_at_most = _limit(gettext_lazy("Limit on the total time, P95 (s)"))

    def __init__(self, commission: Commission, **options: Any) -> None:
        super().__init__(commission, **options)
        standard: CodingStandard = self.standard
        scenarios = {name: say(standard.rubrics[name].title) for name in standard.scenario_names}
        tasks = {task.id: say(task.title) for task in standard.requirements[1:]}
        named = [judge.id for judge in self.earlier.judges]
        offered = Judge.objects.filter(Q(retired=False) | Q(id__in=named))
        self.offer("scenarios", scenarios)
        self.offer("without", {name: each.title for name, each in LANGUAGES.items()})
        if lacking := execution.lacking(LANGUAGES):
            advice = _("If the worker's computer lacks them too, leave those languages out.")
            self.fields["without"].help_text = " ".join([*dict.fromkeys(lacking.values()), advice])
        self.offer("tasks", tasks)
        cast(forms.ModelChoiceField, self.fields["judges"]).queryset = offered
        self.initial = {
            **{name: getattr(self.earlier, name) for name in _CHOSEN},
            "scenarios": self._in_plan("scenario") or list(scenarios),
            "tasks": [task for task in self._in_plan("task") or tasks if task in tasks],
            "without": self._left_out(),
            "judges": named,
        }
        if self.keeps_attempted and self.tried.exists():
            for name in _FIXED_ONCE_TRIED:
                self.fields[name].disabled = True

    def clean_judges(self) -> Sequence[Judge]:
        if len(chosen := list(self.cleaned_data["judges"])) > _MOST_JUDGES:
            raise forms.ValidationError(_("Choose at most %d judges.") % _MOST_JUDGES)
        return chosen

    def conventions(self) -> CodingConventions:
        chosen = {name: self.cleaned_data[name] for name in _CHOSEN}
        judges = tuple(
            JudgeName(id=str(j.id), name=j.name, model=j.model, simulated=j.simulated)
            for j in self.cleaned_data["judges"]
        )
        # No tester marks a client's own run.
        chosen["tests_decide"] = self.commission.is_self_service and not judges
        return self.standard.conventions.model_copy(
            update={**chosen, "judge_weight": 1 - chosen["roes_weight"], "judges": judges}
        )

    def picks(self) -> Iterable[Pick]:
        chosen, conventions = self.cleaned_data, self.conventions()
        offered = [
            version
            for version in self.library().defer("content")
            if version.facts["labels"]["language"] not in chosen["without"]
        ]
        risky = [v for v in offered if "threat" in v.facts["labels"]]
        plain = [
            version
            for version in offered
            if "threat" not in version.facts["labels"]
            and version.facts["labels"]["scenario"] in chosen["scenarios"]
        ]
        if not plain:
            raise Refusal(_("These choices leave no case to test."))
        if "security" in chosen["tasks"] and not risky:
            raise Refusal(_("There is no security case among these. Leave that task out."))
        if len(offered) * conventions.k > _MOST_ITEMS:
            raise Refusal(_("A plan takes at most %d samples. Lower k.") % _MOST_ITEMS)
        drawn = self._drawn(plain, conventions.drawn_share)
        by_task = {
            "accuracy": _numbered(plain, "sample", conventions.k),
            "security": _numbered(risky, "sample", conventions.k),
            "robustness": self._perturbed(drawn),
            "consistency": _numbered(drawn, "repeat", conventions.repeats),
            "performance": (
                Pick(version, f"load-{size}", labels={"concurrency": str(size)})
                for size in conventions.concurrency
                for version in drawn
            ),
        }
        for task, picks in by_task.items():
            for pick in picks if task in ("accuracy", *chosen["tasks"]) else ():
                pick.labels["task"] = task
                yield pick

    @classmethod
    def facts(cls, standard: Any, outline: PlanOutline) -> list[tuple[object, object]]:
        conventions = cast(CodingConventions, outline.conventions)
        planned = {case.labels["task"] for case in outline.cases}
        tasks = [say(task.title) for task in standard.requirements if task.id in planned]
        judges = commas(map(labels.judge, conventions.judges))
        return [
            (_("Tasks"), commas(tasks)),
            (_("Different cases"), len({case.key for case in outline.cases})),
            (_("Samples of each case (k)"), conventions.k),
            (_("Total"), labels.formula(conventions)),
            (_("Judges"), judges or _("None: people mark the answers")),
            (_("Judge prompt"), conventions.judge_prompt),
        ]

    def _in_plan(self, label: str) -> list[str]:
        cases = (c for c in self.planned if label == "task" or c.labels["task"] == "accuracy")
        return sorted({case.labels[label] for case in cases})

    def _left_out(self) -> list[str]:
        """The languages that the plan in force could have had, and has not."""
        if not self.plan:
            return []
        source = self.plan.outline.source.get("id")
        versions = SetVersion.objects.get(id=source).cases.all() if source else self.library()
        plain = versions.filter(facts__labels__scenario__in=self._in_plan("scenario")).exclude(
            facts__labels__has_key="threat"
        )
        possible = set(plain.values_list("facts__labels__language", flat=True))
        return sorted((possible & LANGUAGES.keys()) - set(self._in_plan("language")))

    def _drawn(self, versions: list[CaseVersion], share: Decimal) -> list[CaseVersion]:
        """Cases that were drawn before stay, so that a revision cannot draw easier ones."""
        before = {c.key for c in self.planned if c.labels["task"] not in ("accuracy", "security")}

        def place(version: CaseVersion) -> tuple[bool, bytes]:
            key = version.facts["key"]
            return key not in before, hashlib.sha256(f"{self.seed}:{key}".encode()).digest()

        kept = sum(version.facts["key"] in before for version in versions)
        return sorted(versions, key=place)[: max(kept, math.ceil(len(versions) * share))]

    def _perturbed(self, versions: list[CaseVersion]) -> Iterator[Pick]:
        for version in versions:
            case = version.parsed
            seed = PlanItem(version=version, seed=self.seed).secret_seed
            for kind in self.standard.perturbations:
                # An unchanged question would pass for a robust answer.
                if perturbed(case, kind, seed) != case:
                    yield Pick(version, kind, self.seed, {"perturbation": kind})


def _numbered(versions: list[CaseVersion], word: str, count: int) -> Iterator[Pick]:
    return (Pick(version, f"{word}-{n}") for version in versions for n in range(1, count + 1))
