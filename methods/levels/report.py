"""What the report and certificate of a standard with levels print."""

from typing import cast

from django.utils.translation import gettext as _

from common.grouping import grouped
from evaluations import labels
from evaluations.models import Commission
from methods.levels import results
from methods.levels.rules.schema import LevelsStandard
from reports.content import charts
from reports.content.blocks import Block
from reports.content.sections import ReportSections, Rows
from web.tags import say


class LevelsReport(ReportSections):
    def conclusion(self) -> list[str]:
        grade, target = self.subject.grade, self.subject.commission.target
        statuses = [result.status.value for result in grade.up_to(target)]
        counts = {
            "target": target,
            "all": len(statuses),
            "met": statuses.count("met"),
            "unmet": statuses.count("not met"),
            "open": statuses.count("undetermined"),
        }
        sentences = [
            _("The target level is reached.")
            if grade.outcome >= target
            else _("The target level is not reached."),
            _(
                "Of the %(all)d requirements up to L%(target)d: "
                "%(met)d met, %(unmet)d not met, %(open)d undetermined."
            )
            % counts,
        ]
        if self._is_specialised:
            sentences.append(
                _("As a specialised terminal, it was tested with reference to the standard.")
            )
        if deviation := results.time_limit_deviation(self.subject.evaluation):
            sentences.append(deviation)
        return sentences

    def cover_facts(self) -> Rows:
        commission, standard = self.subject.commission, self._standard
        target = labels.level(standard, commission.target)
        if commission.first_target != commission.target:
            names = {"now": target, "first": labels.level(standard, commission.first_target)}
            target = _("%(now)s, lowered by the client from %(first)s") % names
        return [(_("Target level"), target)]

    def particulars(self) -> Rows:
        if not self._standard.has_waivers:
            return []
        return [(_("Kind of terminal"), self.subject.commission.get_terminal_display())]

    def unplanned(self) -> str:
        return _("Above this round's target")

    def charts(self) -> list[Block | None]:
        standard, results = self._standard, self.subject.grade.requirements.values()
        levels = sorted({result.requirement.level for result in results})
        at_level = grouped(results, lambda r: (str(r.requirement.side), r.requirement.level))
        in_area = grouped(results, lambda r: (r.requirement.area, r.requirement.level))
        areas = (
            (say(title), [[r.status for r in in_area.get((area, n), ())] for n in levels])
            for area, title in standard.areas.items()
            if any((area, n) in in_area for n in levels)
        )
        names = {n: labels.level(standard, n) for n in levels}
        sides = {str(side): f" · {say(name)}" for side, name in standard.sides.items()} or {"": ""}
        tallies = (
            charts.tally(names[n] + name, (r.status for r in at_level[side, n]))
            for n in levels
            for side, name in sides.items()
            if (side, n) in at_level
        )
        return [
            charts.matrix(_("Capabilities by level"), ["", *names.values()], areas),
            charts.bars(_("Requirements met by level"), tallies, legend=charts.result_legend()),
        ]

    def results(self) -> list[Block]:
        return results.sections(self.subject)

    def plan(self) -> list[Block]:
        """Its results have a section on coverage."""
        return []

    def convention_facts(self) -> Rows:
        conventions = self.subject.evaluation.outline.conventions
        scorers = {
            ", ".join(f"{name} {value}" for name, value in sorted(scorer.items()) if name != "name")
            for scorer in self.subject.scorers("score", "alpha")
            if len(scorer) > 2
        }
        rows: Rows = []
        if self._standard.conditions:
            rows += [(_("Hours until a room reading is stale"), conventions.reading_hours)]
        if self._standard.has_text_tasks:
            rows += [
                (_("Text samples for each task"), conventions.samples),
                (_("Similarity threshold for α"), conventions.alpha_threshold),
                (_("Scorers"), "\n".join(sorted(scorers))),
            ]
        return rows

    def certificate_title(self) -> str:
        if self._standard.sides:
            return _("Certificate of intelligence level")
        return _("Certificate of level")

    def certificate_statement(self) -> str:
        if self._is_specialised:
            text = _("The specialised terminal below was tested with reference to %s and reached")
        else:
            text = _("The product below was tested in accordance with %s and reached")
        return text % self._designation

    @property
    def _standard(self) -> LevelsStandard:
        return cast(LevelsStandard, self.subject.standard)

    @property
    def _is_specialised(self) -> bool:
        is_declared = self.subject.commission.terminal == Commission.Terminal.SPECIALISED
        return is_declared and self._standard.has_waivers
