"""People, their invitations, authorisations and tokens, and the clients' companies.

Whatever gives access beyond the token's own needs its person's password.
"""

from typing import Any

from django.forms import fields_for_model
from django.shortcuts import get_object_or_404
from django.urls import path, reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts import authorisations, forms, tokens
from accounts.models import Invitation, Organisation, Role, Token, User
from accounts.models.people import STAFF
from accounts.views.resets import LinkForm
from accounts.views.signature_images import SignatureImageForm
from accounts.views.tokens import TokenForm
from audit.models import Scoped
from devices.self_service.forms import AllowanceForm
from evaluations import standards
from evaluations.models import Allowance
from evaluations.models.self_service import LIMITS
from labsite.api.bodies import Input, Reason
from labsite.api.endpoints import Endpoint, Output, gets, posts
from labsite.api.form_fields import Lines
from labsite.api.pages import presses, shows, submits
from labsite.api.routes import lists, route, row_of
from web.pages import absolute

MANAGER = (Role.MANAGER,)
PersonRow = row_of(User, "id username name email roles scope organisation is_active")


class Link(Output):
    link = serializers.CharField(help_text="It works once. Hand it to that person only.")


class NewToken(Output):
    id = serializers.UUIDField()
    secret = serializers.CharField(help_text="It cannot be read again.")


class Term(Input):
    first = serializers.DateField(allow_null=True, default=None)
    last = serializers.DateField(allow_null=True, default=None)


def _terms(help_text: str) -> serializers.DictField:
    return serializers.DictField(child=Term(allow_null=True), help_text=help_text)


class Authorised(Output):
    tester = _terms("By standard; `*` stands for all others. null: not authorised.")
    signatory = _terms("By standard.")


class NewTerms(Reason):
    role = serializers.CharField(help_text=", ".join(authorisations.ROLES))
    terms = _terms("By standard, or `*` for a tester's others. null ends one. The rest stay.")


class Authorisations(Endpoint):
    queryset = Scoped(User)

    @gets("get_authorisations", Authorised, Role.MANAGER)
    def get(self, person: User) -> dict[str, Any]:
        """The standards under which they may test and sign, with the first and last day."""
        return _authorised(person)

    @posts("authorise_person", NewTerms, Authorised, Role.MANAGER)
    def post(self, person: User, role: str, terms: dict[str, Any], reason: str) -> dict[str, Any]:
        """`reason` names the training or approval."""
        if role not in authorisations.ROLES:
            message = _("Only a tester or a signatory is authorised by standard.")
            raise serializers.ValidationError({"role": message})
        known = {*standards.designations(), *[authorisations.OTHERS] * (role == Role.TESTER)}
        if unknown := terms.keys() - known:
            message = _("There is no such field.")
            raise serializers.ValidationError({"terms": {min(unknown)[:60]: message}})
        given = {name: term and (term["first"], term["last"]) for name, term in terms.items()}
        whole = {**authorisations.terms_of(person, Role(role)), **given}
        authorisations.authorise(
            actor=self.actor, person=person, role=Role(role), terms=whole, reason=reason
        )
        return _authorised(person)


class OfToken(Endpoint):
    def named(self, id: object) -> Token:
        return get_object_or_404(tokens.revocable_by(self.actor), id=id)


class Me(Endpoint):
    @gets("get_own_person", PersonRow)
    def get(self) -> User:
        """The person for whom this token acts."""
        return self.actor


def _authorised(person: User) -> dict[str, Any]:
    def terms(role: Role) -> dict[str, Any]:
        held = authorisations.terms_of(person, role) if role in person.roles else {}
        return {name: days and {"first": days[0], "last": days[1]} for name, days in held.items()}

    return {role.value: terms(role) for role in authorisations.ROLES}


def _new_token(_request: object, secret: str) -> dict[str, Any]:
    return {"id": Token.objects.get(digest=tokens.digest_of(secret)).id, "secret": secret}


class _AsPerson(Endpoint):
    """For making a token. Once the password is confirmed, it can be for any of their roles."""

    def confirmed(self) -> None:
        self.actor.acting_as = None


urlpatterns = [
    path("me/", Me.as_view(), name="me"),
    route(
        "me/signature/",
        "signature",
        post=submits(
            "change_signature_image",
            "signature-image",
            "Printed beside your name.",
            STAFF,
            SignatureImageForm,
        ),
    ),
    route(
        "people/",
        "people",
        get=lists(
            "list_people",
            "Staff and clients, by name.",
            MANAGER,
            PersonRow,
            lambda _viewer: User.objects.order_by("name", "id"),
        ),
    ),
    route(
        "people/<uuid:id>/",
        "person",
        User,
        post=submits(
            "change_person",
            "person",
            "What is left out stays. Changing `roles` or `is_active` needs your `password`.",
            MANAGER,
            forms.PersonForm,
            needs=(),
            confirmed=("roles", "is_active"),
        ),
    ),
    path("people/<uuid:id>/authorisations/", Authorisations.as_view(), name="authorisations"),
    route(
        "people/<uuid:id>/reset/",
        "reset",
        User,
        post=submits(
            "reset_password",
            "reset-new",
            "A link with which they set one. Needs your `password`.",
            MANAGER,
            LinkForm,
            confirmed=True,
            status=201,
            secret=(Link, lambda request, where: {"link": absolute(request, where)}),
        ),
    ),
    route(
        "invitations/",
        "invitations",
        get=lists(
            "list_invitations",
            "Those that are open.",
            MANAGER,
            row_of(Invitation, "id name roles scope organisation expires"),
            lambda _viewer: Invitation.objects.filter(expires__gt=timezone.now()).order_by(
                "expires"
            ),
        ),
        post=submits(
            "invite_person",
            "invite",
            "A new `organisation` makes a client's company. Needs your `password`.",
            MANAGER,
            forms.InviteForm,
            confirmed=True,
            status=201,
            secret=(
                Link,
                lambda request, token: {"link": absolute(request, reverse("join", args=[token]))},
            ),
        ),
    ),
    route(
        "invitations/<uuid:id>/withdraw/",
        "invitation-withdraw",
        Invitation,
        post=presses(
            "withdraw_invitation", "invitation-withdraw", "Its link stops working.", MANAGER
        ),
    ),
    route(
        "tokens/",
        "tokens",
        _AsPerson,
        get=lists(
            "list_tokens",
            "Your working tokens or, for a manager, everyone's.",
            (),
            row_of(Token, "id person name role created"),
            lambda viewer: tokens.revocable_by(viewer).filter(revoked=None).order_by("-created"),
        ),
        post=submits(
            "make_token",
            "token-new",
            "For one of your roles. Needs your `password`.",
            (),
            TokenForm,
            confirmed=True,
            secret=(NewToken, _new_token),
            status=201,
        ),
    ),
    route(
        "tokens/<uuid:id>/revoke/",
        "token-revoke",
        OfToken,
        post=presses(
            "revoke_token", "token-revoke", "One of yours or, for a manager, anyone's.", ()
        ),
    ),
    route(
        "companies/",
        "companies",
        get=lists(
            "list_companies",
            "The clients, by name. An invitation or a booking makes one.",
            (Role.MANAGER, Role.TESTER),
            row_of(Organisation, "id name"),
            lambda _viewer: Organisation.objects.order_by("name"),
        ),
    ),
    route(
        "companies/<uuid:id>/self-service/",
        "allowance",
        Organisation,
        get=shows("get_company_allowance", "allowance", "What it may do in self-service.", MANAGER),
        post=submits(
            "change_allowance",
            "allowance",
            "What is left out stays. Runs that it no longer allows are cancelled.",
            MANAGER,
            AllowanceForm,
            fields_for_model(Allowance, ["enabled", *LIMITS]),
            {"hosts": Lines(required=False, help_text="Such as api.example.com:8443.")},
            needs=(),
        ),
    ),
]
