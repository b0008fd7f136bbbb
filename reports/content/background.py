"""How the report came about: what it replaces, the earlier round, disputes and shared roles."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from evaluations.labels import case_name
from evaluations.models import CaseVersion, Release, Retest
from reports.content import changes
from reports.content.blocks import Block, Subject, bullets, day, facts, section, state, table
from reports.models import Certificate
from scoring.graders.attempts import CaseResult, CaseState
from scoring.labels import STATES
from scoring.models import Approval, CarryOver
from web.tags import some


def remarks(subject: Subject) -> Iterator[str]:
    """For the page of the conclusion. No setting or template leaves them out."""
    if amendment := subject.amendment:
        yield _("This report replaces %s. The changes are listed inside.") % amendment.issue.number
    if retest := _retest(subject):
        names = {"commission": retest.earlier.number, "report": retest.report}
        yield _("This is a retest after commission %(commission)s, report %(report)s.") % names
    if known := _released_before_testing(subject):
        yield _("These cases were tested after their release to the client: %s.") % some(known, 50)
    if subject.lab.shared_roles or _roles_were_shared(subject):
        yield _("The lab allowed one person to test, review and sign for this report.")


def sections(subject: Subject, unplanned: str | None) -> list[Block]:
    return [
        section(_("Amendment"), *_amendment(subject)),
        section(_("Earlier round"), *_earlier_round(subject, unplanned)),
        section(_("Disputes"), _disputes(subject)),
    ]


def replaced_certificate(subject: Subject) -> str:
    old = subject.amendment and Certificate.objects.filter(issue=subject.amendment.issue).first()
    return old.number if old else ""


def _amendment(subject: Subject) -> Iterator[Block | None]:
    if amendment := subject.amendment:
        yield facts(
            (_("Replaces report"), amendment.issue.number),
            (_("Replaces certificate"), replaced_certificate(subject)),
            (_("Opened by"), f"{amendment.actor} · {day(amendment.recorded)}"),
            (_("Reason"), amendment.reason),
        )
        changed = list(changes.lines(amendment, subject.report, subject.evaluation, subject.grade))
        yield bullets(changed or [_("The particulars and the results are unchanged.")])


def _released_before_testing(subject: Subject) -> list[str]:
    released = Release.objects.filter(client=subject.commission.client_id)
    earlier = released.filter(version=OuterRef("item__version"), recorded__lt=OuterRef("started"))
    tested = subject.evaluation.attempts().filter(item__version__in=released.values("version"))
    keys = tested.filter(Exists(earlier)).values_list("item__version__case__key", flat=True)
    return sorted(set(keys))


def _retest(subject: Subject) -> Retest | None:
    return Retest.objects.filter(commission=subject.commission).first()


def _earlier_round(subject: Subject, unplanned: str | None) -> Iterator[Block | None]:
    if retest := _retest(subject):
        yield facts(
            (_("Commission"), retest.earlier.number),
            (_("Test report"), retest.report),
            (_("Software build"), retest.build),
        )
        now = defaultdict(list)
        for result in subject.grade.cases.values():
            now[result.case.key].append(result)
        failed = CaseVersion.objects.filter(id__in=retest.failed)
        yield table(
            [(_("Case that failed"), 50), (_("Result in this round"), 50)],
            (
                (key, _outcome(now[key]) if now[key] else unplanned)
                for key in sorted(set(failed.values_list("case__key", flat=True)))
            ),
        )


def _outcome(variants: list[CaseResult]) -> object:
    """A case that is repeated has no one result, so its repeats are counted by state."""
    if len(variants) == 1:
        return state(variants[0].state, variants[0].case.pooled)
    counts = Counter(result.state for result in variants)
    return " · ".join(f"{STATES[name]} {counts[name]}" for name in CaseState if counts[name])


def _disputes(subject: Subject) -> Block | None:
    rows: list[list[object]] = []
    disputes = subject.commission.disputes
    for dispute in disputes.select_related("ruling__actor", "attempt__item__version__case"):
        item = dispute.attempt.item
        case = subject.evaluation.cases.get(str(item.id))
        name = case_name(subject.standard, case) if case else item.name
        row: list[object] = [name, dispute.attempt.seq]
        row.append(f"{dispute.reason}\n{day(dispute.recorded)}")
        if ruling := getattr(dispute, "ruling", None):
            row.append(ruling.get_outcome_display())
            row.append(f"{ruling.reason}\n{ruling.actor} · {day(ruling.recorded)}")
        else:
            row += [_("Waits for a reviewer"), None]
        rows.append(row)
    columns = [(_("Case"), 10), (_("Attempt"), 9), (_("The client's reason"), 31)]
    return table([*columns, (_("Outcome"), 19), (_("The reviewer's reason"), 31)], rows)


def _roles_were_shared(subject: Subject) -> bool:
    """The setting may have been turned off since someone checked their own work under it."""
    commission = subject.commission
    approvals = Approval.objects.filter(judgement__attempt__in=subject.held)
    carried = CarryOver.objects.filter(item__commission=commission)
    checkers = {
        subject.report.reviewer_id,
        *approvals.values_list("actor", flat=True),
        *carried.values_list("actor", flat=True).distinct(),
    }
    return any(tester.id in checkers for tester in subject.testers)
