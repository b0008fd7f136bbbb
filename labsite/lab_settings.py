"""Every setting of the lab in one list, and what a new lab still lacks before it can test."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Invitation, Role, User
from scoring.models import Room
from scoring.rooms import instruments
from web.pages import viewer


class Setting(NamedTuple):
    url: str
    label: str
    purpose: str


class Need(NamedTuple):
    text: str
    met: bool
    url: str
    action: str
    # Someone with the role has a link that they have not used yet.
    invited: bool = False


def page(request: HttpRequest) -> HttpResponse:
    viewer(request, Role.MANAGER)
    return render(request, "overview/settings.html", {"needs": needs()})


def groups() -> list[tuple[str, list[Setting]]]:
    lab = [
        Setting(reverse("lab"), _("Lab settings"), _("Name, address, time zone and working rules")),
        Setting(
            reverse("people"),
            _("People and authorisations"),
            _("Invitations, roles, and who may test or sign under each standard"),
        ),
        Setting(
            reverse("settings") + "#verification",
            _("Method verification"),
            _("The lab's record that it can apply a standard"),
        ),
        Setting(
            reverse("allowances"),
            _("Self-service"),
            _("Which clients may test their own case sets, and within what limits"),
        ),
        Setting(reverse("lab-timeline"), _("The lab's timeline"), _("Who changed what, and when")),
    ]
    reports = [
        Setting(
            reverse("report-settings"),
            _("Report wording, seal and marks"),
            _("The cover, the statements, and CMA and CNAS marks"),
        ),
        Setting(
            reverse("lab-numbers"),
            _("Numbering"),
            _("Patterns for commissions, samples, reports and certificates"),
        ),
        Setting(reverse("word-templates"), _("Word templates"), _("For a report's editable copy")),
    ]
    trust = [
        Setting(reverse("keys"), _("Signing keys"), _("The key or hardware token that signs")),
        Setting(reverse("time-authority"), _("Time stamps"), _("Trusted time for what is signed")),
        Setting(
            reverse("recovery-key"),
            _("Recovery key for backups"),
            _("Needed to restore a backup on another machine"),
        ),
    ]
    return [(_("The lab"), lab), (_("Reports"), reports), (_("Signing and backups"), trust)]


def needs() -> list[Need]:
    staff = list(User.objects.filter(is_active=True, organisation=None).only("roles", "scope"))
    held = {role for person in staff for role in person.roles}
    invite = reverse("invite"), _("Invite a person")
    authorise = reverse("people"), _("People and authorisations")
    now = timezone.now()
    open_invitations = Invitation.objects.filter(expires__gt=now)
    invited = {role for roles in open_invitations.values_list("roles", flat=True) for role in roles}
    meters = [each for each in instruments.with_history() if instruments.in_service(each, now)]
    return [
        Need(_("A tester"), Role.TESTER in held, *invite, Role.TESTER in invited),
        Need(_("A reviewer"), Role.REVIEWER in held, *invite, Role.REVIEWER in invited),
        Need(
            _("A signatory who is authorised for a standard"),
            any(Role.SIGNATORY in person.roles and person.scope for person in staff),
            *(authorise if Role.SIGNATORY in held else invite),
            Role.SIGNATORY in invited,
        ),
        Need(
            _("A calibrated instrument for the room's conditions"),
            any(not instruments.fault(each, now) for each in meters),
            reverse("instrument", args=[meters[0].id]) if meters else reverse("instrument-new"),
            _("Add a calibration") if meters else _("Add an instrument"),
        ),
        Need(_("A room"), Room.objects.exists(), reverse("room-new"), _("Add a room")),
    ]
