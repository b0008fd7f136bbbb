"""Two builds case by case, whether of one commission or of two."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from math import fsum
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from analysis.builds import PASS_RATE, Build, State
from audit.batches import split
from audit.plain_rows import as_text, dashed
from common.caching import cached_property
from common.memory import gc_paused
from common.stats.paired import mcnemar, wilcoxon
from evaluations.models import PlanItem
from evaluations.outline import CaseOutline

if TYPE_CHECKING:
    from analysis.rootcause import Changes

SIGNIFICANT = 0.05
Cases = list[CaseOutline]


class Gap(StrEnum):
    """Why a case is left out."""

    LOST = "lost"
    UNFINISHED = "unfinished"
    EDITED = "edited"
    UNSHARED = "unshared"
    CARRIED = "carried"


class Pair(NamedTuple):
    # As the later build has it.
    case: CaseOutline
    before: float
    after: float


@dataclass
class Comparison:
    before: Build
    after: Build
    measure: str
    pairs: list[Pair]
    left_out: dict[Gap, list[CaseOutline]]

    @property
    def pass_or_fail(self) -> bool:
        return self.after.passes_or_fails(self.measure)

    @cached_property
    def fell(self) -> list[Pair]:
        """The newly failing cases, or those with a lower value, the largest fall first."""
        return sorted((p for p in self.pairs if p.after < p.before), key=lambda p: p[2] - p[1])

    @cached_property
    def rose(self) -> list[Pair]:
        return sorted((p for p in self.pairs if p.after > p.before), key=lambda p: p[1] - p[2])

    @cached_property
    def means(self) -> tuple[float, float] | None:
        if not (count := len(self.pairs)):
            return None
        return fsum(p.before for p in self.pairs) / count, fsum(p.after for p in self.pairs) / count

    @cached_property
    def differences(self) -> list[float]:
        """One for each independent piece of evidence: a pair, or the mean of a case's pairs."""
        pooled, by_case = self.after.evaluation.method.analysis.variants_agree, defaultdict(list)
        for case, before, after in self.pairs:
            by_case[case.key if pooled else case.item].append(after - before)
        # Rounded, so that 0.3 − 0.2 ties with 0.2 − 0.1.
        return [round(fmean(each), 9) for each in by_case.values()]

    @property
    def pooled(self) -> bool:
        variants_agree = self.after.evaluation.method.analysis.variants_agree
        return variants_agree and len(self.differences) < len(self.pairs)

    @cached_property
    def p(self) -> float:
        if self.pass_or_fail and not self.pooled:
            return mcnemar(len(self.fell), len(self.rose))
        return wilcoxon(self.differences)

    @cached_property
    def changes(self) -> "Changes":
        """For root causes, which need a measure that passes or fails."""
        from analysis.rootcause import Changes

        cases, build = [pair.case for pair in self.pairs], self.after
        return Changes(
            [pair.before == 1 for pair in self.pairs],
            [pair.after == 1 for pair in self.pairs],
            {n: build.dimensions.column(cases, n) for n in build.evaluation.standard.dimensions()},
            [case.key for case in cases] if self.pooled else (),
            [build.further.searched.get(case.item, {}) for case in cases],
        )


@gc_paused()
def compare(before: Build, after: Build, measure: str = PASS_RATE) -> Comparison:
    if before.source != after.source:
        # Otherwise every case on which the panel overruled the machine would seem to change.
        before, after = replace(before, rated={}), replace(after, rated={})
    olds, news, unshared = _matched(before, after)
    were, are = before.column(olds, measure), after.column(news, measure)
    edited = _edited([(a, b) for a, b in zip(olds, news, strict=True) if a.digest != b.digest])
    carried = _carried(before, after)
    pairs: list[Pair] = []
    left_out: dict[Gap, list[CaseOutline]] = {gap: [] for gap in Gap} | {Gap.UNSHARED: unshared}
    for old, new, was, now in zip(olds, news, were, are, strict=True):
        if new.item in edited:
            left_out[Gap.EDITED].append(new)
        elif new.item in carried:
            left_out[Gap.CARRIED].append(new)
        elif was is not None and now is not None:
            pairs.append(Pair(new, was, now))
        elif State.LOST in (before.state(old), after.state(new)):
            left_out[Gap.LOST].append(new)
        else:
            left_out[Gap.UNFINISHED].append(new)
    return Comparison(before, after, measure, pairs, left_out)


def _matched(before: Build, after: Build) -> tuple[Cases, Cases, Cases]:
    """The shared cases as each build has them, and those that only one has."""
    if before.evaluation.plan == after.evaluation.plan:
        return after.cases, after.cases, []
    earlier, later = before.by_name, after.by_name
    shared = [name for name in later if name in earlier]
    added = [case for name, case in later.items() if name not in earlier]
    dropped = [case for name, case in earlier.items() if name not in later]
    return [earlier[name] for name in shared], [later[name] for name in shared], added + dropped


def _carried(before: Build, after: Build) -> set[str]:
    """The cases that `after` was never asked, or whose result `before` has from it."""
    taken = before.evaluation.carried() if before.commission == after.commission else {}
    same = (item for item, build in taken.items() if build == after.run.build)
    return {*after.evaluation.carried(), *same}


def _edited(versions: Sequence[tuple[CaseOutline, CaseOutline]]) -> set[str]:
    """Digests are salted, so two clients' copies of one case are told by their content."""
    edited = set()
    for batch in split(versions):
        items = PlanItem.objects.filter(id__in=[case.item for pair in batch for case in pair])
        rows = items.values_list(as_text("id"), "version__content")
        # Further columns describe a case, and change nothing that is asked or expected.
        content = {dashed(item): value | {"columns": {}} for item, value in rows}
        edited |= {new.item for old, new in batch if content[old.item] != content[new.item]}
    return edited
