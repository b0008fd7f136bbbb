"""What a robot's report and certificate print."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from django.utils.translation import gettext as _

from audit.plain_rows import among
from methods.robots import figures
from methods.robots.rules.grader import SIMULATION, counted_trial
from methods.robots.rules.metrics import Figures
from methods.robots.rules.schema import REAL, RobotsConventions, RobotsStandard
from methods.robots.services import simulation
from reports.content import annexes, charts
from reports.content.blocks import (
    Block,
    Subject,
    bullets,
    paragraph,
    section,
    state,
    subheading,
    table,
)
from reports.content.sections import ReportSections, Rows
from scoring import labels
from scoring.graders.attempts import CaseResult
from scoring.models import AttemptEnd, Preparation
from web.languages import for_reader
from web.tags import say


class RobotsReport(ReportSections):
    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self._standard = cast(RobotsStandard, subject.standard)
        self._conventions = cast(RobotsConventions, subject.evaluation.outline.conventions)
        self._figures = subject.grade.figures
        self._environments = figures.environments(self._figures)

    @property
    def _wording(self) -> figures.Wording:
        """Not cached, since one instance prints every language."""
        return figures.Wording(self._standard, self.subject.evaluation.outline)

    def conclusion(self) -> list[str]:
        sentences = [_("%(finished)d of %(planned)d trials are finished.") % self._figures]
        for name, part in self._environments:
            success = figures.five_cells(part["overall"], name)[0]
            names = {"where": figures.environment_name(name), "rate": success}
            sentences.append(_("%(where)s: success rate %(rate)s.") % names)
        if targets := self._figures["targets"].values():
            counts = {"met": sum(t["status"] == "met" for t in targets), "all": len(targets)}
            sentences.append(_("Declared targets met: %(met)d of %(all)d.") % counts)
        return [*sentences, _("The standard sets no pass mark."), *self._caveat()]

    def cover_facts(self) -> Rows:
        return self._declared() if self.subject.evaluation.plan else []

    def charts(self) -> list[Block | None]:
        wording = self._wording
        titles = {"task": _("Success by task"), "condition": _("Success by condition")}
        # With two environments, each has its chart of tasks.
        dimensions = list(titles)[: 2 if len(self._environments) == 1 else 1]
        return [
            charts.bars(
                f"{titles[dimension]} · {figures.environment_name(name)}",
                (_success(title, its) for _key, title, its in wording.slices(part, dimension)),
            )
            for name, part in self._environments
            for dimension in dimensions
        ]

    def digests(self) -> Rows:
        return [*super().digests(), *simulation.model_digests(self.subject)]

    def results(self) -> list[Block]:
        made = [
            section(
                _("Five metrics: %s") % figures.environment_name(name),
                paragraph(_("Brackets hold 95 %% intervals. Counted trials: %d.") % trials),
                paragraph(figures.mechanical_work() if name == SIMULATION else self._entered()),
                _overall(figures.five_cells(part["overall"], name)),
                *_tables(self._wording.tables(part, name)),
            )
            for name, part in self._environments
            if (trials := part["overall"]["trials"])
        ]
        if (gap := self._figures["gap"]) and gap["overall"]:
            made.append(
                section(
                    _("Gap between simulation and reality"),
                    _overall(figures.gap_cells(gap["overall"])),
                    *_tables(self._wording.tables(gap, None)),
                )
            )
        columns = [(_("Metric"), 40), (_("Target"), 20), (_("Measured"), 20), (_("Result"), 20)]
        targets = ([*row, state(status)] for *row, status in figures.targets(self._figures))
        return [
            section(_("Declared targets"), table(columns, targets)),
            *made,
            section(
                _("Set-up of the automatic runs"),
                bullets(self._set_up()),
                simulation.report_table(self.subject),
            ),
        ]

    def attempts(self) -> list[Block | None]:
        marks: dict[tuple[str, ...], list[str]] = defaultdict(list)
        names = self._wording.names
        for result in self.subject.grade.cases.values():
            labels, trial = result.case.labels, counted_trial(result)
            cell = tuple(names[label][labels[label]] for label in ("task", "mode", "condition"))
            marks[cell].append("?" if trial is None else "1" if trial.succeeded else "0")
        columns = [
            (_("Task"), 32),
            (_("Mode of testing"), 16),
            (self._wording.titles["condition"], 20),
        ]
        rows = ([*cell, _in_fives(each)] for cell, each in marks.items())
        listed = [block for block in annexes.attempts(self.subject, self._is_irregular) if block]
        legend = _(
            "Each trial in order: 1 succeeded, 0 failed, ? has no result. The bundle holds every "
            "trial's measures. Trials that were interrupted, corrected or overturned follow "
            "in full."
        )
        return [paragraph(legend), table([*columns, (_("Trials"), 32)], rows), *listed]

    def certificate_title(self) -> str:
        return _("Benchmark certificate")

    def headline(self) -> str:
        if self.subject.grade.outcome and self._caveat():
            return _("Benchmarked in simulation")
        return super().headline()

    def attested(self) -> Rows:
        """The figures that targets are held against; a combined test adds simulation's gap."""
        name, part = self._environments[0]
        cells = {cell.metric: cell for cell in figures.five_cells(part["overall"], name)}
        shown = {title: str(cell) for title, cell in cells.items()}
        for title, limit, value, status in figures.targets(self._figures):
            cell = replace(cells[title], value=value) if value != "—" else cells[title]
            shown[title] = f"{cell} · {_('Target')} {limit} · {labels.STATES[status]}"
        counts = {
            "where": figures.environment_name(name),
            "tasks": len(part["task"]),
            "trials": part["overall"]["trials"],
        }
        basis = _("%(where)s; tasks: %(tasks)d; trials: %(trials)d; 95 %% intervals.") % counts
        declared = " · ".join(str(value) for _label, value in self._declared())
        rows: Rows = [
            (_("Basis"), " ".join([f"{declared}\n{basis}", *self._caveat()])),
            *shown.items(),
        ]
        if (gap := self._figures["gap"]) and gap["overall"]:
            rows.append((_("Simulation minus reality"), str(figures.gap_cells(gap["overall"])[-1])))
        return rows

    def _declared(self) -> Rows:
        return [
            (_("Subject of the test"), say(self._standard.subjects[self._conventions.subject])),
            (_("Mode of testing"), say(self._standard.modes[self._conventions.mode])),
        ]

    def _caveat(self) -> list[str]:
        names = [name for name, _part in self._environments]
        if not names or REAL in names:
            return []
        sources = {
            attempt.record.measures.get("robot_model_source")
            for result in self.subject.grade.cases.values()
            for attempt in result.attempts
        }
        unofficial = _("Not every trial used the maker's official robot model.")
        return [figures.simulation_alone(), *([unofficial] if sources - {"official", None} else [])]

    def _entered(self) -> str:
        deciding = [r.deciding.record.id for r in self.subject.grade.cases.values() if r.deciding]
        endings = AttemptEnd.objects.filter(attempt__in=among(deciding))
        count = endings.filter(cause=AttemptEnd.Cause.ENTERED).count()
        return _("Entered from a log, and not timed by GradeLab: %d.") % count if count else ""

    def _set_up(self) -> list[str]:
        """What the adapters checked before the first trial."""
        prepared = Preparation.objects.filter(run__commission=self.subject.commission)
        lists = prepared.order_by("recorded").values_list("checklist", flat=True)
        return list(dict.fromkeys(for_reader(line) for lines in lists for line in lines))

    @staticmethod
    def _is_irregular(result: CaseResult) -> bool:
        calls = [call for attempt in result.attempts for call in attempt.record.verdicts]
        return len(result.attempts) > 1 or any(
            place or call.value["outcome"] not in ("pass", "fail")
            for place, call in enumerate(calls)
        )


def _success(label: str, metrics: Figures) -> Block:
    if (rate := metrics["success"]) is None:
        return charts.bar(label, None, "")
    text = f"{figures.amount('success', rate['value'])} ({rate['count']} / {rate['of']})"
    return charts.bar(label, rate["value"], text, interval=(rate["low"], rate["high"]))


def _overall(cells: list[figures.Cell]) -> Block | None:
    columns = [(_("Metric"), 40), (_("Measured"), 35), (_("Basis"), 25)]
    return table(columns, ([cell.metric, str(cell), cell.basis] for cell in cells))


def _tables(tables: list[figures.Table]) -> Iterator[Block | None]:
    for each in tables:
        columns = [(each.title, 22), *((cell.metric, 16) for cell in each.rows[0][2])]
        yield subheading(each.title)
        yield table(columns, ([name, *map(_stacked, cells)] for _key, name, cells in each.rows))


def _stacked(cell: figures.Cell) -> str:
    value = f"{cell.value} · {cell.basis}" if cell.basis else cell.value
    return f"{value}\n({cell.interval})" if cell.interval else value


def _in_fives(marks: list[str]) -> str:
    return " ".join("".join(marks[at : at + 5]) for at in range(0, len(marks), 5))
