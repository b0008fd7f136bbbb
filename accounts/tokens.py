"""Making, checking and revoking the tokens with which programs use the API."""

import hashlib
import secrets

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Role, Token, User
from audit import chains
from common.errors import Refusal

# Lets a person or a secret scanner tell what a leaked token is for.
_PREFIX = "gradelab_"


def make(*, actor: User, name: str, role: str) -> str:
    """Returns the secret. Only its digest is kept."""
    secret = _PREFIX + secrets.token_urlsafe(32)
    with chains.change(chains.LAB, actor, "token.made") as change:
        actor.refresh_from_db()
        if role not in Role.values or not actor.has_role(Role(role)):
            raise Refusal(_("Choose one of your own roles."))
        token = Token.objects.create(person=actor, name=name, role=role, digest=digest_of(secret))
        change.note(token=token.id, role=role)
    return secret


def revocable_by(viewer: User) -> QuerySet[Token]:
    return Token.objects.all() if viewer.has_role(Role.MANAGER) else viewer.tokens.all()


def revoke(*, actor: User, token: Token) -> None:
    if token.person_id != actor.id:
        actor.require(Role.MANAGER)
    with chains.change(chains.LAB, actor, "token.revoked") as change:
        revoke_all(change, Token.objects.filter(id=token.id))


def revoke_all(change: chains.Change, tokens: QuerySet[Token]) -> None:
    if ids := list(tokens.filter(revoked=None).values_list("id", flat=True)):
        Token.objects.filter(id__in=ids).update(revoked=timezone.now())
        change.note(revoked_tokens=ids)


def find(secret: str) -> Token | None:
    """The working token with this secret. Its `person` acts in the token's role alone."""
    working = Token.objects.filter(revoked=None).select_related("person")
    token = working.filter(digest=digest_of(secret)).first()
    if token is None or not token.person.has_role(Role(token.role)):
        return None
    token.person.acting_as = token.role
    return token


def digest_of(secret: str) -> str:
    """What is kept of a token, or of the secret in a one-time link."""
    return hashlib.sha256(secret.encode()).hexdigest()
