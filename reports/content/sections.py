"""What a method prints in its report and certificate, around what every report has."""

from typing import Any

from django.utils.translation import gettext as _

from audit import sealed_lines
from common.caching import cached_property
from evaluations import freezing, labels
from reports.content import annexes, method
from reports.content.blocks import Block, Subject, bullets, facts, section

Rows = list[tuple[Any, object]]


class ReportSections:
    """A report may have no plan or run, if testing ended early."""

    def __init__(self, subject: Subject) -> None:
        self.subject = subject

    def outcome_label(self) -> str:
        return str(self.subject.evaluation.method.reporting.outcome)

    def headline(self) -> str:
        """A few words, in large type."""
        return labels.level(self.subject.standard, self.subject.grade.outcome)

    def conclusion(self) -> list[str]:
        """The sentences beside the headline."""
        raise NotImplementedError

    def cover_facts(self) -> Rows:
        """Further rows for the page of the conclusion."""
        return []

    def charts(self) -> list[Block | None]:
        """One or two, from `reports.content.charts`."""
        return []

    def particulars(self) -> Rows:
        return list(labels.declared(self.subject.standard, self.subject.commission))

    def unplanned(self) -> str | None:
        """The result of a case that failed in the round before, and is not in this plan."""
        return None

    def results(self) -> list[Block]:
        """Sections."""
        raise NotImplementedError

    def plan(self) -> list[Block]:
        evaluation = self.subject.evaluation
        if evaluation.plan is None:
            return []
        size = {"revision": evaluation.plan.revision, "cases": len(evaluation.outline.cases)}
        revisions = evaluation.commission.plans.filter(revision__gt=1).values("revision", "reason")
        chosen = freezing.facts_of(evaluation.plan)
        return [
            section(
                _("Plan"),
                facts((_("Plan"), _("Revision %(revision)d, %(cases)d cases") % size), *chosen),
                bullets(_("Revision %(revision)d: %(reason)s") % row for row in revisions),
            )
        ]

    def convention_facts(self) -> Rows:
        return []

    def attempts(self) -> list[Block | None]:
        """The blocks of the last annex. A method with thousands of attempts lists fewer."""
        return list(annexes.attempts(self.subject))

    def annexes(self) -> list[Block]:
        stated = facts(*self.convention_facts())
        return [
            section(_("Source and verification of the method"), *method.blocks(self.subject)),
            section(
                _("Conventions"),
                *annexes.conventions(self.subject),
                stated if stated["rows"] else None,
            ),
            section(
                _("Cases and attempts"),
                *self.attempts(),
                *annexes.carry_overs(self.subject),
                *annexes.vouched_conditions(self.subject),
            ),
        ]

    def digests(self) -> Rows:
        """For the last page, the only one with hashes."""
        plan = self.subject.evaluation.plan
        return [
            (_("Grader"), self.subject.standard.grader),
            (_("Digest of the pack"), plan and plan.pack_digest),
            (_("Digest of the plan"), self._plan_digest),
        ]

    @cached_property
    def _plan_digest(self) -> str | None:
        plan = self.subject.evaluation.plan
        return sealed_lines.digest(plan) if plan else None

    def certificate_title(self) -> str:
        return _("Test certificate")

    def certificate_statement(self) -> str:
        """The sentence above the headline."""
        return _("The product below was tested in accordance with %s") % self._designation

    def attested(self) -> Rows:
        """A few more rows for the certificate's one page, and for its public page."""
        return []

    @property
    def _designation(self) -> str:
        return self.subject.standard.designation
