"""Adding up the cases' scores, and the machine check's counts."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from common.stats import sets
from evaluations.outline import CaseOutline
from methods.voice.rules.classification import Tally, micro, rounded, top_at, with_rejections
from methods.voice.rules.rollup import Leaves, Node, roll_up
from methods.voice.rules.schema import GROUPS, LEVELS, SCORES, UNLABELLED

# S1, S2 and S3. None is undetermined.
Scores = tuple[bool | None, ...]
Value = Mapping[str, Any]


@dataclass(frozen=True)
class Sheet:
    """One score over a build."""

    tree: Node
    tally: Tally

    def figures(self) -> dict[str, Any]:
        tree = self.tree
        return {
            "passed": tree.passed,
            "cases": tree.cases,
            "pooled": rounded(tree.pooled),
            "mean": rounded(tree.mean),
            **{dimension: rounded(tree.parts[dimension].mean) for dimension in GROUPS},
            **tally_figures(self.tally),
        }


def sheets_of(scored: Iterable[tuple[CaseOutline, Scores]], unlabelled: bool) -> dict[str, Sheet]:
    """`unlabelled` is whether the cases without a label count."""
    alike = Counter(
        (case.labels["skill"], case.labels["semantic"], case.kind == "rejection", scores)
        for case, scores in scored
    )
    sheets = {}
    for place, score in enumerate(SCORES):
        counts: dict[str, Counter[tuple[str, bool]]] = {name: Counter() for name in GROUPS}
        kinds: Counter[tuple[bool, bool]] = Counter()
        for (skill, semantic, rejection, scores), count in alike.items():
            if (passed := scores[place]) is not None:
                counts["skill"][skill, passed] += count
                counts["semantic"][semantic, passed] += count
                kinds[rejection, passed] += count
        tally = with_rejections(
            tasks=kinds[False, True] + kinds[False, False],
            tasks_passed=kinds[False, True],
            rejections=kinds[True, True] + kinds[True, False],
            rejected=kinds[True, True],
        )
        tree = roll_up({name: _leaves(each, unlabelled) for name, each in counts.items()})
        if unlabelled:
            passes = kinds[False, True] + kinds[True, True]
            tree = replace(tree, passed=passes, cases=kinds.total())
        sheets[score] = Sheet(tree, tally)
    return sheets


def model_figures(values: Sequence[Value], top: Sequence[int]) -> dict[str, Any]:
    """What describes the models inside an assistant, each over the cases that give it."""
    given: dict[str, list[Any]] = {
        name: [value[name] for value in values if name in value]
        for name in ("intents", "slots", "rank", "bleu")
    }
    bleu = [Decimal(score) for score in given["bleu"]]
    return {
        "intents": {"cases": len(given["intents"]), **tally_figures(micro(given["intents"]))},
        "slots": {"cases": len(given["slots"]), **tally_figures(micro(given["slots"]))},
        "top": {
            "cases": len(given["rank"]),
            **{str(n): rounded(top_at(n, given["rank"])) for n in top},
        },
        "bleu": {"cases": len(bleu), "mean": str(sets.mean(bleu)) if bleu else None},
    }


def tally_figures(tally: Tally) -> dict[str, Any]:
    shares = {name: rounded(getattr(tally, name)) for name in ("precision", "recall", "f1")}
    return {**tally._asdict(), **shares}


def _leaves(counts: Counter[tuple[str, bool]], unlabelled: bool) -> Leaves:
    """Beside cases with a label, those without are a group. Alone, they divide nothing."""
    cases = {name: counts[name, True] + counts[name, False] for name, _passed in counts}
    if not unlabelled or len(cases) == 1:
        cases.pop(UNLABELLED, None)
    return {
        (name.partition(LEVELS)[0], name): (counts[name, True], count)
        for name, count in cases.items()
    }
