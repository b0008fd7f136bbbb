import json
from functools import cache

from django.db import models

from accounts.models import User
from audit.models import FileRecord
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


@cache
def standard_named(name: str) -> Standard:
    """Shipped or published. Neither changes, and a name that is refused is not remembered."""
    if name not in packs.names() and (row := PublishedPack.objects.filter(standard=name).first()):
        return packs.parse_standard(json.loads(row.content))
    return packs.load_standard(name)
