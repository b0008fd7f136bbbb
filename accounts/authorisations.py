"""Which standards a tester may test and a signatory may sign, and between which days.

A tester without a record may test under every standard. A signatory's `scope` lists theirs, and a
record adds the days.
"""

from collections.abc import Mapping
from datetime import date
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from accounts.models import Authorisation, Lab, Role, User
from audit import chains
from audit.compiled import compiled
from common import canonical
from common.errors import Refusal, joined
from common.errors import gettext as _

OTHERS = "*"
ROLES = (Role.TESTER, Role.SIGNATORY)
# The first and the last day, both included. None sets no bound.
Days = tuple[date | None, date | None]
Terms = Mapping[str, Days | None]
_ALWAYS: Days = (None, None)


def terms_of(person: User, role: Role) -> Terms:
    recorded = _recorded(person.id, role)
    if role == Role.TESTER:
        return recorded
    return {standard: recorded.get(standard) or _ALWAYS for standard in person.scope}


def days_of(terms: Terms, standard: str) -> Days | None:
    return terms.get(standard, terms.get(OTHERS))


def may(person: User, role: Role, standard: str) -> bool:
    return person.has_role(role) and not fault(terms_of(person, role), standard)


def require_tester(actor: User, standard: str) -> None:
    """The role, and its authorisation for today."""
    actor.require(Role.TESTER)
    if why := tester_fault(actor.id, standard):
        raise Refusal(why)


def tester_fault(person: UUID, standard: str) -> str:
    """Why they are not authorised to test under it today, or ""."""
    if not (why := fault(_recorded(person, Role.TESTER), standard)):
        return ""
    message = _("%s is not authorised to test under this standard.")
    return joined(message % User.objects.get(id=person).name, why)


def require_signatory(signer: User, standard: str) -> None:
    signer.require(Role.SIGNATORY)
    if why := fault(terms_of(signer, Role.SIGNATORY), standard):
        raise Refusal(joined(_("This standard is outside your scope as a signatory."), why))


def fault(terms: Terms, standard: str) -> str:
    if (days := days_of(terms, standard)) is None:
        return _("A manager grants authorisations under People.")
    first, last = days
    if first and Lab.current().today() < first:
        return _("The authorisation begins on %s.") % first.isoformat()
    if last and last < Lab.current().today():
        return _("The authorisation ended on %s. A manager can renew it.") % last.isoformat()
    return ""


def authorise(*, actor: User, person: User, role: Role, terms: Terms, reason: str) -> None:
    """Replaces the person's terms in that role. `reason` names the training or approval."""
    actor.require(Role.MANAGER)
    if not reason.strip():
        raise Refusal(_("Give a reason."))
    if any(first and last and last < first for first, last in filter(None, terms.values())):
        raise Refusal(_("An authorisation cannot end before it begins."))
    with chains.change(chains.LAB, actor, "person.authorised") as change:
        person.refresh_from_db()
        if role not in ROLES or role not in person.roles:
            raise Refusal(_("Only a tester or a signatory is authorised by standard."))
        stored = canonical.plain(terms)
        change.add(
            Authorisation(person=person, role=role.value, terms=stored, actor=actor, reason=reason)
        )
        change.note(person=person.id)
        if role == Role.SIGNATORY:
            person.scope = sorted(name for name, days in terms.items() if days and name != OTHERS)
            person.save(update_fields=["scope"])


def parsed(stored: Mapping[str, list[str | None] | None]) -> Terms:
    def day(text: str | None) -> date | None:
        return date.fromisoformat(text) if text else None

    return {name: (day(days[0]), day(days[1])) if days else None for name, days in stored.items()}


@compiled
def _latest_terms(person: UUID, role: str) -> QuerySet[Authorisation, Any]:
    rows = Authorisation.objects.filter(person=person, role=role)
    return rows.values_list("terms", flat=True).reverse()[:1]


def _recorded(person: UUID, role: Role) -> Terms:
    stored = _latest_terms.first(person, role.value)
    return {OTHERS: _ALWAYS} if stored is None else parsed(stored)
