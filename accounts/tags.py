from django import template

from accounts.models import Role, User

register = template.Library()


@register.filter
def may(user: User, roles: str) -> bool:
    """Whether the person holds one of the roles, which are separated by spaces."""
    return user.is_authenticated and user.has_role(*map(Role, roles.split()))
