"""How many of a finding's cases passed and failed on a build."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from analysis.builds import PASS_RATE, Build, Name
from analysis.models import Defect
from audit import batches
from audit.plain_rows import as_text, dashed
from evaluations.hooks import method_of
from evaluations.models import CaseVersion, PlanItem
from evaluations.models.packs import original
from scoring import verdicts
from scoring.graders.attempts import CaseState
from scoring.models import PanelRound, Result, Run

# Passed, failed and missing cases.
Counts = tuple[int, int, int]
_PASSED = {CaseState.PASSED.value: True, CaseState.FAILED.value: False}


def count(pairs: Sequence[tuple[Defect, Run]]) -> Iterator[Counts]:
    """For each finding and build. A case whose text has changed since the finding is missing."""
    items = _items(pairs)
    cached = _cached(pairs, list(items))
    rounds = PanelRound.objects.filter(commission__in={run.commission_id for _defect, run in pairs})
    rated = set(rounds.values_list("commission", flat=True))
    texts = _texts(items)
    for defect, run in pairs:
        passed, then = cached[str(run.id)], cached[str(defect.run_id)]
        convened = run.commission_id in rated and verdicts.may_be_rated(run)
        by_panel = convened and bool(Build.of(run).rated)
        method = method_of(original(run.commission.standard))
        may_have_failed = method.judging.has_failed and None in passed.values()
        if by_panel or may_have_failed or defect.measure != PASS_RATE:
            passed = _measured(defect.measure, run)
        raised_on = {items[item][0][0]: items[item][1] for item in then}
        wanted, found = set(_names(defect)), {}
        # Of two versions of a case on one build, the later counts.
        for item in sorted(passed.keys() & items.keys(), key=lambda item: items[item][2]):
            name, version, _place = items[item]
            if name in wanted and texts.get(version) == texts.get(raised_on.get(name[0], version)):
                found[name] = passed[item]
        if defect.measure == PASS_RATE and not by_panel and method.judging.panel_verdict:
            # The machine passed these before too, so only a panel can find them fixed.
            unseen = {items[item][0] for item, machine in then.items() if machine}
            found = {name: was for name, was in found.items() if not (was and name in unseen)}
        results = [result for result in found.values() if result is not None]
        yield sum(results), len(results) - sum(results), len(wanted) - len(results)


def _names(defect: Defect) -> list[Name]:
    return [(key, variant) for key, variant in defect.cases]


def _items(pairs: Sequence[tuple[Defect, Run]]) -> dict[str, tuple[Name, str, int]]:
    """Each item's name, version and age. Looked up first, so that no other result is read."""
    wanted: dict[str, set[Name]] = defaultdict(set)
    for defect, run in pairs:
        for commission in {run.commission_id, defect.commission_id}:
            wanted[str(commission)].update(_names(defect))
    items: dict[str, tuple[Name, str, int]] = {}
    every_key = sorted({key for names in wanted.values() for key, _variant in names})
    for keys in batches.split(every_key):
        rows = PlanItem.objects.filter(commission__in=wanted, version__case__key__in=keys)
        for item, commission, version, key, variant in rows.order_by("recorded").values_list(
            *map(as_text, ("id", "commission", "version")), "version__case__key", "variant"
        ):
            if (key, variant) in wanted[dashed(commission)]:
                items[dashed(item)] = (key, variant), dashed(version), len(items)
    return items


def _cached(
    pairs: Sequence[tuple[Defect, Run]], items: list[str]
) -> dict[str, dict[str, bool | None]]:
    """By run and item, whether it passed; None while it is undecided."""
    runs = {id for defect, run in pairs for id in (defect.run_id, run.id)}
    found: dict[str, dict[str, bool | None]] = defaultdict(dict)
    for some in batches.split(items):
        rows = Result.objects.filter(run__in=runs, item__in=some).order_by("id")
        for item, run, state in rows.values_list(as_text("item"), as_text("run"), "state"):
            found[dashed(run)][dashed(item)] = _PASSED.get(state)
    return found


def _measured(measure: str, run: Run) -> dict[str, bool | None]:
    build = Build.of(run)
    known = measure == PASS_RATE or measure in build.evaluation.method.analysis.measures
    return {item: value == 1 for item, value in build.values(measure).items()} if known else {}


def _texts(items: dict[str, tuple[Name, str, int]]) -> dict[str, Any]:
    """The content of each version of the cases that have several."""
    by_key = defaultdict(set)
    for (key, _variant), version, _place in items.values():
        by_key[key].add(version)
    several = [version for its in by_key.values() if len(its) > 1 for version in its]
    return {
        str(id): content
        for some in batches.split(several)
        for id, content in CaseVersion.objects.filter(id__in=some).values_list("id", "content")
    }
