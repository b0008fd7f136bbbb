import json
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache

from django.db import models
from django.http import HttpRequest, HttpResponse

from accounts.models import User
from audit.compiled import compiled
from audit.models import FileRecord, Record
from common import canonical
from evaluations import packs
from evaluations.packs.schema import Standard


class PublishedPack(FileRecord):
    """A standard that the lab added, with the file that it was read from."""

    standard = models.CharField(max_length=60, unique=True)
    digest = models.CharField(max_length=64)
    # JSON as text, like a `PackVersion`'s.
    content = models.TextField()
    actor = models.ForeignKey(User, models.PROTECT, related_name="+")

    KIND = "publishedpack"
    SEALED = ("standard", "digest", "actor_id")

    class Meta:
        ordering = ["recorded"]

    def opens(self) -> bool:
        return canonical.digest("pack", json.loads(self.content)) == self.digest


class PackRevision(Record):
    """The lab's revision of a shipped pack. The highest number is in force."""

    standard = models.CharField(max_length=60)
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=60)
    reason = models.TextField()
    # As a `PublishedPack`'s. Both are empty where the lab went back to the shipped pack.
    digest = models.CharField(max_length=64, blank=True)
    content = models.TextField(blank=True)
    actor = models.ForeignKey(User, models.PROTECT, related_name="+")

    KIND = "packrevision"
    SEALED = ("standard", "number", "name", "reason", "digest", "actor_id")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["standard", "number"], name="one_revision_a_number")
        ]

    def opens(self) -> bool:
        return (self.content and canonical.digest("pack", json.loads(self.content))) == self.digest


# For one request: nothing yet, or the one result of `_in_force`.
_remembered: ContextVar[list[dict[str, str]] | None] = ContextVar("revisions", default=None)


def standard_named(name: str) -> Standard:
    """As it is in force: the lab's revision, or else as shipped or published."""
    digest = _in_force().get(name)
    return _revised(digest) if digest else original(name)


@cache
def original(name: str) -> Standard:
    """As shipped or published: enough to find its method, and it takes no query after the first.

    Neither changes, and a name that is refused is not remembered.
    """
    if name not in packs.names() and (row := PublishedPack.objects.filter(standard=name).first()):
        return packs.parse_standard(json.loads(row.content))
    return packs.load_standard(name)


def remember_revisions(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware. Any process may publish one, yet a list must not ask once for each row."""

    def middleware(request: HttpRequest) -> HttpResponse:
        token = _remembered.set([])
        try:
            return get_response(request)
        finally:
            _remembered.reset(token)

    return middleware


def forget_revisions() -> None:
    if remembered := _remembered.get():
        remembered.clear()


@compiled
def _revisions() -> models.QuerySet[PackRevision, tuple[str, str]]:
    return PackRevision.objects.values_list("standard", "digest")


def _in_force() -> dict[str, str]:
    if remembered := _remembered.get():
        return remembered[0]
    digests = dict(_revisions())
    if remembered is not None:
        remembered.append(digests)
    return digests


@cache
def _revised(digest: str) -> Standard:
    return packs.parse_standard(json.loads(PackRevision.objects.filter(digest=digest)[0].content))
