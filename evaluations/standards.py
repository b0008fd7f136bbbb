"""The lab's standards: the shipped packs, and those that it has published."""

from common.errors import Refusal
from evaluations import packs
from evaluations.models.packs import PublishedPack, standard_named
from evaluations.packs.schema import Standard


def names() -> list[str]:
    """Read each time, so that every process knows of a pack once it is published."""
    return [*packs.names(), *PublishedPack.objects.values_list("standard", flat=True)]


def find(name: str) -> Standard | None:
    """None for an unknown name, and for the standard of a method that has been removed."""
    try:
        # PostgreSQL refuses a query with a NUL, which an address can hold.
        return standard_named(name) if name.isprintable() else None
    except Refusal:
        return None


def every() -> list[Standard]:
    return list(filter(None, map(find, names())))


def designations() -> dict[str, str]:
    return {standard.id: standard.designation for standard in every()}
