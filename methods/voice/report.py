"""What the report and certificate of a voice assistant print."""

from collections import defaultdict
from typing import Any

from django.utils.translation import gettext as _

from common.caching import cached_property
from evaluations.freezing import facts_of
from evaluations.outline import CaseOutline
from labsite.comparison_section import since_previous_section
from methods.voice import acoustics
from methods.voice.labels import Table, Telling, percent
from methods.voice.rules.grader import machine_scores, rated_scores
from reports.content import charts, sound
from reports.content.blocks import Block, paragraph, section, subheading, table
from reports.content.sections import ReportSections, Rows
from scoring.graders.panels import is_answered
from scoring.models import AttemptEnd
from web.tags import commas, some

_LISTED = 300
# The roll-up's table has the rest.
_MOST_BARS = 105


class VoiceReport(ReportSections):
    @cached_property
    def _telling(self) -> Telling:
        subject: Any = self.subject
        return Telling(subject.standard, subject.evaluation.outline.conventions, subject.grade)

    def headline(self) -> str:
        return self._telling.headline()

    def conclusion(self) -> list[str]:
        rates = [
            _("%(name)s: %(rate)s.") % {"name": n, "rate": r} for n, r in self._telling.rates()
        ]
        return [*rates, *self._telling.sentences()]

    def particulars(self) -> Rows:
        """The lab did not see these replies being given, which a reader must know."""
        attempts = self.subject.evaluation.attempts()
        imported = attempts.filter(ending__cause=AttemptEnd.Cause.ENTERED, voiding=None).count()
        return [(_("Results imported from files"), imported)] if imported else []

    def charts(self) -> list[Block | None]:
        telling = self._telling
        if not telling.counts["answered"]:
            return []
        source = _("By the panel.") if telling.is_final else _("By the machine check.")
        marks = telling.conventions.completion_at_least, telling.conventions.intent_at_least
        shares = (
            telling.standing[s]["mean"] or telling.standing[s]["pooled"] for s in ("s3", "s2")
        )
        rates = (
            charts.bar(name, share, text, limit=mark)
            for (name, text), share, mark in zip(telling.rates(), shares, marks, strict=True)
        )
        skills = list(telling.skill_tree())
        if len(skills) > _MOST_BARS:
            skills = [row for row in skills if not row[1]][:_MOST_BARS]
        tree = (charts.bar(name, share, percent(share), depth=n) for name, n, share in skills)
        return [
            charts.bars(_("Rates and pass marks"), rates, note=source),
            charts.bars(_("Completion rate by skill"), tree, note=source),
        ]

    def results(self) -> list[Block]:
        telling = self._telling
        if not telling.counts["answered"]:
            return []
        layers = [
            _table((header, [_indented(row.cells, row.depth) for row in rows]), [5, 2, 2, 2, 2, 4])
            for header, rows in telling.layers()
        ]
        source = _("By the panel.") if telling.is_final else _("By the machine check.")
        return [
            section(
                _("Scores"),
                _table(telling.scores(), [7, 5, 7, 5, 5, 5, 5, 5]),
                subheading(_("Model metrics")),
                _table(telling.models(), [2, 2, 9]),
            ),
            section(_("Roll-up"), paragraph(source), *layers),
            *self._acoustics(),
            *since_previous_section(self.subject.evaluation),
        ]

    def _acoustics(self) -> list[Block]:
        if not (figures := acoustics.table(self.subject.evaluation)):
            return []
        blocks = _table(figures, [3, 4, 4, 5, 5, 5]), paragraph(acoustics.method())
        levels = sound.levels(self.subject.commission)
        return [section(_("Waking, recognition and response"), *blocks, *levels)]

    def attempts(self) -> list[Block | None]:
        """Thousands of attempts belong in the bundle, so only what did not pass is named."""
        grade = self._telling.grade
        # By the scores that failed, or None without a result.
        alike: dict[tuple[bool, ...] | None, list[CaseOutline]] = defaultdict(list)
        for item, result in grade.cases.items():
            if not is_answered(result):
                alike[None].append(result.case)
                continue
            marks = grade.panel.verdicts.get(item)
            scores = rated_scores(result, marks) if marks else machine_scores(result)
            if False in scores:
                alike[tuple(score is False for score in scores)].append(result.case)
        listed = {_failed(failed): cases for failed, cases in alike.items()}
        rows = [
            [label, len(cases), some((case.name for case in cases), _LISTED)]
            for label, cases in sorted(listed.items())
        ]
        return [
            paragraph(_("The bundle holds every attempt, check, rating and correction.")),
            table([(_("Result"), 3), (_("Cases"), 1), (_("Case"), 11)], rows),
        ]

    def certificate_title(self) -> str:
        return _("Voice assistant certificate")

    def attested(self) -> Rows:
        telling = self._telling
        rows: Rows = [*telling.rates(), (_("Cases"), telling.counts["answered"])]
        rows += self.particulars()
        # The lab sets the pass marks, and the cases may be the client's own.
        plan: Any = self.subject.evaluation.plan
        rows += [(str(label), value) for label, value in facts_of(plan)]
        panel = telling.grade.figures["panel"]
        if panel["rounds"]:
            sigmas = panel["rounds"][-1]["sigma"].items()
            shown = commas(f"{score.upper()} {sigma or '—'}" for score, sigma in sigmas)
            rows.append((_("Raters' agreement σ"), shown))
        if panel["inherited"]:
            rows.append((_("Inherited verdicts"), panel["inherited"]))
        return rows


def _failed(failed: tuple[bool, ...] | None) -> str:
    if failed is None:
        return _("Without a result")
    return _("Failed %s") % commas(f"S{n}" for n, it in enumerate(failed, 1) if it)


def _table(content: Table, widths: list[int]) -> Block | None:
    header, rows = content
    return table(list(zip(header, widths, strict=False)), rows)


def _indented(cells: list[str], depth: str) -> list[str]:
    return cells if depth == "first" else [f"– {cells[0]}", *cells[1:]]
