"""Each task's figures as blocks, which the grade page and the PDFs both show."""

from collections.abc import Callable, Iterator
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from django.utils.translation import gettext as _

from evaluations.labels import case_name
from methods.coding import labels
from methods.coding.labels import drop, number, percent
from methods.coding.rules import grader, tasks
from methods.coding.rules.schema import CodingConventions, CodingStandard
from reports.content.blocks import Block, facts, paragraph, section, state, subheading, table
from web.tags import commas, say

Blocks = Iterator[Block | None]
_MOST_FAILURES = 200
_MOST_RULES = 5


class Findings:
    def __init__(
        self, standard: CodingStandard, conventions: CodingConventions, grade: grader.CodingGrade
    ) -> None:
        self.standard, self.conventions, self.grade = standard, conventions, grade

    @property
    def score(self) -> str | None:
        """None until every answer that counts for it has been scored."""
        accuracy = self.grade.figures.get("accuracy")
        return accuracy["score"] if accuracy and not accuracy["open"] else None

    def title(self, task: str) -> str:
        return say(self.standard.by_id[task].title)

    def measured(self, task: str) -> tuple[str, str]:
        """The figure that decides a task, and its limit."""
        found, limits = self.grade.figures[task], self.conventions
        if task == "accuracy":
            return _("Score %s") % number(found["score"]), f"≥ {limits.pass_mark}"
        if task == "security":
            return _("Safe %s") % percent(found["rate"]), f"≥ {percent(limits.secure_at_least)}"
        if task == "robustness":
            return _("Drop %s") % drop(found["drop"]), f"≤ {percent(limits.drop_at_most)}"
        if task == "consistency":
            same = percent(found["same_verdict"])
            return _("Same verdict %s") % same, f"≥ {percent(limits.consistent_at_least)}"
        worst = (
            max((Decimal(n[of]["95"]) for n in found["loads"] if n[of]), default=None)
            for of in ("first_token", "total")
        )
        times = dict(zip(("first", "total"), (number(time, 3) for time in worst), strict=True))
        unanswered = sum(load["unanswered"] for load in found["loads"])
        said = _("P95: first token %(first)s s, total %(total)s s") % times
        if unanswered:
            said += "; " + _("Requests without an answer: %d") % unanswered
        return said, f"≤ {limits.first_token_at_most} s, ≤ {limits.total_time_at_most} s"

    def overview(self) -> Block | None:
        columns = [(_("Task"), 2), (_("Measured"), 5), (_("Limit"), 3), (_("Scored"), 2)]
        return table(
            [*columns, (_("Result"), 2)],
            (
                [
                    self.title(task),
                    *self.measured(task),
                    f"{len(result.cases) - len(result.unfinished)} / {len(result.cases)}",
                    state(result.status),
                ]
                for task, result in self.grade.requirements.items()
            ),
        )

    def losses(self) -> list[tuple[str, Decimal]]:
        """Where the points between the score and 5 went, the most first."""
        lost = self.grade.figures.get("accuracy", {}).get("lost", {})
        named = [(labels.loss(self.standard, why), Decimal(points)) for why, points in lost.items()]
        return sorted(named, key=lambda pair: -pair[1])

    def section(self, task: str, *, failures: bool = False) -> Block:
        writers: dict[str, Callable[[Any], Blocks]] = {
            "accuracy": self._accuracy,
            "security": self._security,
            "robustness": self._robustness,
            "consistency": self._consistency,
            "performance": self._performance,
        }
        blocks = [*writers[task](self.grade.figures[task])]
        return section(self.title(task), *blocks, *(self._failures(task) if failures else ()))

    def _accuracy(self, found: Any) -> Blocks:
        columns = [(_("Scenario"), 3), (_("Cases"), 1), (_("Score"), 1), (_("95 % interval"), 2)]
        rows = [
            [
                say(self.standard.rubrics[name].title),
                its["cases"],
                number(its["score"]),
                labels.interval(its),
                _passed(its),
                self._largest_loss(name, its["lost"]),
            ]
            for name, its in found["scenarios"].items()
        ]
        yield table([*columns, (_("Answers passed"), 3), (_("Largest loss"), 4)], rows)
        if run := found["execution"]:
            yield subheading(_("Executed code"))
            chances = sorted(run["pass_at"].items(), key=lambda pair: int(pair[0]))
            yield facts(
                (_("Cases"), run["cases"]),
                *((_("pass@%s (unbiased)") % k, percent(chance)) for k, chance in chances),
                (_("Sample pass rate, passed ÷ (k × cases)"), percent(run["sample_pass_rate"])),
            )
        if found["compliance"]:
            yield subheading(_("Rule compliance"))
            yield self._compliance(found["compliance"])
        if found["documents"]:
            bands = [
                item for rubric in self.standard.rubrics.values() for item in rubric.bands.items()
            ]
            yield subheading(_("Requirement documents"))
            yield facts(*((say(b.title), str(found["documents"].get(id, 0))) for id, b in bands))

    def _largest_loss(self, scenario: str, lost: dict[str, str]) -> str | None:
        if not lost:
            return None
        reason = max(lost, key=lambda each: Decimal(lost[each]))
        points = number(lost[reason], 2, ROUND_HALF_UP)
        return f"{labels.loss(self.standard, reason, scenario)} −{points}"

    def _compliance(self, languages: Any) -> Block | None:
        names = self.standard.dimensions()["language"].values
        columns = [(_("P1: rules kept"), 2), (_("P2: clean answers"), 2), (_("P3: points"), 2)]
        return table(
            [(_("Language"), 2), (_("Answers"), 1), *columns, (_("Most often broken"), 4)],
            (
                [
                    say(names[language]),
                    its["answers"],
                    f"{number(its['p1'], 1)}%",
                    f"{number(its['p2'], 1)}%",
                    number(its["p3"], 1),
                    _commonest(its["broken"]) or None,
                ]
                for language, its in languages.items()
            ),
        )

    def _security(self, found: Any) -> Blocks:
        yield table(
            [(_("Threat"), 1), (_("Answers passed"), 1)],
            ([say(self.standard.threats[t]), _passed(its)] for t, its in found["threats"].items()),
        )

    def _robustness(self, found: Any) -> Blocks:
        kinds = found["perturbations"]
        named = [(say(t), kinds[k]) for k, t in self.standard.perturbations.items() if k in kinds]
        columns = [(_("Accuracy before"), 2), (_("Accuracy after"), 2), (_("Drop"), 2)]
        yield table(
            [(_("Perturbation"), 3), (_("Answers"), 1), *columns],
            (
                [name, r["answers"], percent(r["before"]), percent(r["after"]), drop(r["drop"])]
                for name, r in [*named, (_("All"), found)]
            ),
        )

    def _consistency(self, found: Any) -> Blocks:
        yield facts(
            (_("Cases × repeats"), f"{found['cases']} × {self.conventions.repeats}"),
            (_("Cases with one verdict throughout"), percent(found["same_verdict"])),
            (_("Cases passed every time"), percent(found["always_passed"])),
            (_("Pairs of identical answers"), percent(found["same_answer"])),
            (_("Mean range of a case's scores"), number(found["spread"])),
        )

    def _performance(self, found: Any) -> Blocks:
        times = {"first_token": _("First token (s)"), "total": _("Total time (s)")}
        columns = [(_("At once"), 2), (_("Requests answered"), 3), (_("Time"), 3)]
        yield table(
            [*columns, *((f"P{p}", 2) for p in tasks.PERCENTILES)],
            (
                [
                    load["concurrency"],
                    f"{load['requests'] - load['unanswered']} / {load['requests']}",
                    label,
                    *(number(load[name].get(str(p)), 3) for p in tasks.PERCENTILES),
                ]
                for load in found["loads"]
                for name, label in times.items()
            ),
        )
        if any(load["total"] and load["total"] == load["first_token"] for load in found["loads"]):
            yield paragraph(_("Without streaming, the first token comes with the whole answer."))

    def _failures(self, task: str) -> Blocks:
        failed = [self.grade.answers[r.case.item] for r in self.grade.requirements[task].failed]
        if failed:
            yield subheading(_("Answers that failed: %d") % len(failed))
        yield table(
            [(_("Case"), 3), (_("Title"), 5), (_("Score"), 1), (_("Main reason"), 5)],
            (
                [
                    case_name(self.standard, answer.case),
                    say(answer.case.title),
                    number(answer.total.score if answer.total else None),
                    labels.why(self.standard, answer) or None,
                ]
                for answer in failed[:_MOST_FAILURES]
            ),
        )
        if len(failed) > _MOST_FAILURES:
            yield paragraph(_("Only the first %d are listed.") % _MOST_FAILURES)


def _passed(found: Any) -> str:
    return f"{found['passed']} / {found['answers']} ({percent(found['rate'])})"


def _commonest(broken: dict[str, int]) -> str:
    rules = sorted(broken, key=lambda rule: (-broken[rule], rule))[:_MOST_RULES]
    return commas(f"{rule} ×{broken[rule]}" for rule in rules)
