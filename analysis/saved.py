"""Saved views. They are bookmarks, so they are not in the audit trail."""

from collections.abc import Mapping

from django.core.exceptions import PermissionDenied

from accounts.models import Role, User
from analysis.models import SavedView
from evaluations.models import Commission


def save(*, actor: User, commission: Commission, name: str, choices: Mapping[str, str]) -> None:
    """It replaces the person's own view of the same name."""
    if not Commission.objects.filter(id=commission.id).visible_to(actor).exists():
        raise PermissionDenied
    chosen = {field: value for field, value in choices.items() if value}
    SavedView.objects.update_or_create(
        commission=commission, author=actor, name=name, defaults={"choices": chosen}
    )


def may_delete(actor: User, view: SavedView) -> bool:
    return view.author_id == actor.id or actor.has_role(Role.MANAGER)


def delete(*, actor: User, view: SavedView) -> None:
    if not may_delete(actor, view):
        raise PermissionDenied
    view.delete()
