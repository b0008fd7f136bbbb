"""A grade in words and tables, for its page and the report alike."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from django.utils.translation import gettext as _

from common.grouping import grouped
from evaluations.packs.parts import Text
from methods.voice.rules.classification import rounded
from methods.voice.rules.grader import VoiceGrade, misses
from methods.voice.rules.rollup import Node
from methods.voice.rules.schema import (
    GROUPS,
    LEVELS,
    SCORES,
    SPEAKER,
    VoiceConventions,
    VoiceStandard,
)
from methods.voice.rules.sheets import model_figures
from scoring.graders import panels
from web.tags import commas, say

Table = tuple[list[str], list[list[str]]]


@dataclass
class Layer:
    """A row of the roll-up: `first` or `second` level, with a label's name and value."""

    depth: str
    label: str
    value: str
    cells: list[str]


@dataclass
class Telling:
    standard: VoiceStandard
    conventions: VoiceConventions
    grade: VoiceGrade

    @property
    def is_final(self) -> bool:
        return bool(self.grade.rated)

    @property
    def counts(self) -> dict[str, int]:
        return self.grade.figures["cases"]

    @property
    def untimed(self) -> int:
        answered = filter(panels.is_answered, self.grade.cases.values())
        return sum("untimed" in result.attempts[-1].record.measures for result in answered)

    @property
    def standing(self) -> dict[str, Any]:
        """The panel's figures where there are any, and else the machine's."""
        return self.grade.figures["rated" if self.is_final else "machine"]

    def headline(self) -> str:
        if self.grade.outcome:
            return say(self.standard.levels[1])
        if self.is_final and misses(self.conventions, self.grade.figures):
            return _("Not qualified")
        return _("Undetermined") if self.is_final else _("Provisional")

    def rates(self) -> list[tuple[str, str]]:
        names = {"s3": _("Completion rate"), "s2": _("Intent rate")}
        return [
            (name, percent(self.standing[score]["mean"] or self.standing[score]["pooled"]))
            for score, name in names.items()
        ]

    def sentences(self) -> list[str]:
        counts, said = self.counts, []
        if self.is_final:
            marks = {
                "completion": percent(self.conventions.completion_at_least),
                "intent": percent(self.conventions.intent_at_least),
                "passed": self.grade.figures["passed_by_all"],
                "cases": counts["answered"],
            }
            text = _(
                "Three raters passed %(passed)d of %(cases)d cases on every score. The pass marks "
                "are %(completion)s for completion and %(intent)s for intents."
            )
            said.append(text % marks)
        else:
            said.append(_("These results are machine-checked. A certificate needs a valid panel."))
            unknown = [counts["answered"] - self.standing[score]["cases"] for score in SCORES]
            if any(unknown):
                text = _("Cases that the machine could not judge: S1 %(s1)d, S2 %(s2)d, S3 %(s3)d.")
                said.append(text % dict(zip(SCORES, unknown, strict=True)))
            if unknown[-1] and any(SPEAKER in r.case.labels for r in self.grade.cases.values()):
                said.append(
                    _(
                        "A transcript can pass a reply but not fail it, so the completion rate "
                        "may be too high until the panel has rated."
                    )
                )
        if untimed := self.untimed:
            said.append(_("Cases without a time, and so not held to a limit: %d.") % untimed)
        if counts["lost"]:
            said.append(_("Cases lost to an outage, and left out: %d.") % counts["lost"])
        if counts["open"]:
            said.append(_("Cases without a result: %d.") % counts["open"])
        return said

    def scores(self) -> Table:
        header = [_("What is scored"), _("Judged by"), _("Passed"), _("Rolled up"), _("Pooled")]
        shares = ("mean", "pooled", "precision", "recall", "f1")
        return [*header, _("Precision"), _("Recall"), "F1"], [
            [
                say(self.standard.scores[score]),
                by,
                f"{figures['passed']} / {figures['cases']}",
                *(percent(figures[name]) for name in shares),
            ]
            for source, by in (("rated", _("Panel")), ("machine", _("Machine")))
            for score, figures in self.grade.figures[source].items()
        ]

    def models(self) -> Table:
        found, rows = self.grade.figures["models"], []
        text = _("Precision %(precision)s, recall %(recall)s, F1 %(f1)s")
        for name, label in (("intents", _("Intents")), ("slots", _("Slots"))):
            shares = {key: percent(found[name][key]) for key in ("precision", "recall", "f1")}
            rows.append([label, str(found[name]["cases"]), text % shares])
        tops = (f"Top@{n} {percent(found['top'][str(n)])}" for n in self.conventions.top)
        rows.append([_("Candidates"), str(found["top"]["cases"]), commas(tops)])
        rows.append(["BLEU", str(found["bleu"]["cases"]), found["bleu"]["mean"] or "—"])
        return [_("Measure"), _("Cases"), _("Result")], rows

    def layers(self) -> Iterator[tuple[list[str], list[Layer]]]:
        """For skills and for semantic items: a header and the rows."""
        sheets, dimensions = self.grade.rated or self.grade.machine, self.standard.dimensions()
        for name, group_label in GROUPS.items():
            trees: list[Node | None] = [sheets[score].tree.parts[name] for score in SCORES]
            known, title = dimensions[name].values, say(dimensions[name].title)
            rows = [Layer("first", "", "", _cells(_("Mean of the groups"), trees))]
            for group, groups in _children(trees, known):
                rows.append(
                    Layer("first", group_label, group, _cells(name_of(group, known), groups))
                )
                leaves = _children(groups, known)
                if [leaf for leaf, _nodes in leaves] != [group]:
                    rows += (
                        Layer("second", name, leaf, _cells(name_of(leaf, known), nodes))
                        for leaf, nodes in leaves
                    )
            header = [title, _("Cases"), "S1", "S2", "S3"]
            if name == "semantic":
                header.append(_("Its model's metric"))
                metrics = self._item_metrics()
                for row in rows:
                    row.cells.append(metrics.get(row.value, ""))
            if len(rows) > 1:
                yield header, rows

    def skill_tree(self) -> Iterator[tuple[str, int, Fraction | None]]:
        """Each group of skills and then its skills, with their depth and completion rate."""
        sheets, known = self.grade.rated or self.grade.machine, self.standard.dimensions()["skill"]
        trees: list[Node | None] = [sheets[score].tree.parts["skill"] for score in SCORES]
        for group, groups in _children(trees, known.values):
            leaves = [leaf for leaf in _children(groups, known.values) if leaf[0] != group]
            for name, (*_earlier, completed) in [(group, groups), *leaves]:
                share = completed.mean if completed else None
                yield name_of(name, known.values), int(name != group), share

    def _item_metrics(self) -> dict[str, str]:
        """Each semantic item is measured as the kind of model behind it is."""
        said, top = {}, self.conventions.top[0]
        checked = grouped(self.grade.checked, lambda pair: pair[0].labels["semantic"])
        for name, pairs in checked.items():
            found = model_figures([value for _case, value in pairs], [top])
            item = self.standard.semantics.get(name)
            # A rejection has no true intent, so F1 would say nothing of it.
            task = item.task if item and name != "meaning/rejection" else None
            label, figure = {
                "classification": (_("Intent F1"), found["intents"]["f1"]),
                "labelling": (_("Slot F1"), found["slots"]["f1"]),
                "matching": (f"Top@{top}", found["top"][str(top)]),
                "generation": ("BLEU", found["bleu"]["mean"]),
            }.get(task or "", ("", None))
            if figure is not None:
                said[name] = f"{label} {figure if label == 'BLEU' else percent(figure)}"
        return said


def slots(values: Mapping[str, str]) -> str:
    return "; ".join(f"{name}={value}" for name, value in values.items())


def percent(share: Fraction | Decimal | str | None) -> str:
    """With the digits that are compared with a pass mark."""
    figure = rounded(share) if isinstance(share, Fraction) else share
    return "—" if figure is None or figure == "" else f"{Decimal(figure):.2%}"


def _children(nodes: list[Node | None], known: Any) -> list[tuple[str, list[Node | None]]]:
    """The parts that any score has, in the pack's order."""
    names = {name for node in nodes if node for name in node.parts}
    ordered = [name for name in known if name in names] + sorted(names - known.keys())
    return [(name, [node and node.parts.get(name) for node in nodes]) for name in ordered]


def name_of(name: str, known: Mapping[str, Text]) -> str:
    return say(known[name]) if name in known else name.rpartition(LEVELS)[2]


def _cells(words: str, nodes: list[Node | None]) -> list[str]:
    cases = max(node.cases for node in nodes if node)
    return [words, str(cases), *(percent(node.mean if node else None) for node in nodes)]
