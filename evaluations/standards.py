"""The lab's standards: the shipped packs, and those that it has published."""

from evaluations import packs
from evaluations.models.packs import PublishedPack, standard_named
from evaluations.packs.schema import Standard


def names() -> list[str]:
    """Read each time, so that every process knows of a pack once it is published."""
    return [*packs.names(), *PublishedPack.objects.values_list("standard", flat=True)]


def every() -> list[Standard]:
    return list(map(standard_named, names()))


def find(name: str) -> Standard | None:
    return standard_named(name) if name in packs.names() or name in names() else None


def designations() -> dict[str, str]:
    return {standard.id: standard.designation for standard in every()}
