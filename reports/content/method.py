"""Where the method comes from: the lab's revision, its verification, and what that leaves open."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from evaluations.labels import change_rows, revision_name
from evaluations.own_method import verifications
from evaluations.own_method.verifications import Checkables, Coverage, Covering
from evaluations.packs import changes
from evaluations.packs.schema import Standard
from reports.content.blocks import Block, Subject, day, facts, paragraph, subheading, table
from web.tags import commas, say

_MOST_NAMED = 300


def basis(standard: Standard) -> str:
    """The standard as a report and a certificate name it."""
    named = f"{standard.designation} {say(standard.title)}"
    return f"{named} · {revision_name(standard)}" if standard.revision else named


def blocks(subject: Subject) -> Iterator[Block | None]:
    standard, planned = subject.standard, subject.evaluation.outline.cases
    provenance = say(standard.provenance)
    # Without a verification, thousands of cases need no digest.
    verified = verifications.of_standard(standard.id).exists()
    coverage = Coverage.of(standard, verifications.cases_of(standard, planned if verified else ()))
    if lifted := verifications.lifts_notice(coverage, planned, standard):
        provenance = verifications.without_notice(provenance)
    yield paragraph(provenance)
    if not lifted and len(coverage.untried_cases) < len(coverage.cases):
        yield paragraph(_("The lab has since tried the cases listed below with a real device."))
    if standard.revision:
        yield subheading(revision_name(standard))
        yield paragraph(
            _("The lab revised the shipped pack as follows. Its reason: %s")
            % standard.revision.reason
        )
        columns = [(_("Place in the pack"), 26), (_("As shipped"), 37), (_("As revised"), 37)]
        yield table(columns, change_rows(changes.of(standard)))
    for each in coverage.by:
        yield subheading(_("Method verification"))
        yield from _verification(subject, each, coverage)
    if coverage.by and (coverage.open_cases or coverage.open_conventions):
        yield subheading(_("Not covered by a method verification"))
        yield facts(
            (_("Cases"), _cases(coverage.open_cases, coverage.cases)),
            (_("Conventions"), _conventions(coverage.open_conventions, coverage.conventions)),
        )


def _verification(subject: Subject, each: Covering, whole: Coverage) -> Iterator[Block | None]:
    verification = each.verification
    approval, device = verification.decision, verification.device
    assert approval, "only approved ones cover anything"
    yield facts(
        (_("The lab's copy of the standard"), verification.copy),
        (_("Cases checked"), _cases(each.cases, whole.cases)),
        (_("Conventions checked"), _conventions(each.conventions, whole.conventions)),
        (
            _("Device on which the cases were tried"),
            commas([device, _("Simulated device")]) if verification.simulated else device,
        ),
        (_("Verified by"), f"{commas(verification.checkers)} · {verification.performed}"),
        (_("Approved by"), f"{approval.actor} · {day(approval.recorded)}"),
    )
    if subject.held.filter(started__lt=approval.recorded).exists():
        yield paragraph(_("It was approved after this test had begun."))


def _cases(keys: list[str], planned: Checkables) -> str:
    if keys and len(keys) == len(planned):
        return _("All %d cases of this plan") % len(keys)
    if len(keys) > _MOST_NAMED:
        counts = {"some": len(keys), "all": len(planned)}
        return _("%(some)d of this plan's %(all)d cases") % counts
    return commas(keys)


def _conventions(keys: list[str], known: Checkables) -> str:
    if len(keys) == len(known):
        return _("The requirements' wording, the decision rule, and all values and conventions")
    # The next section prints them all, so the shorter list is enough here.
    if len(others := [key for key in known if key not in keys]) < len(keys):
        return "\n".join([_("All but these:"), *(known[key].words for key in others)])
    return "\n".join(known[key].words for key in keys)
