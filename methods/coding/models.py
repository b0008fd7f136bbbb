import uuid

from django.db import models

from audit import audited_rows
from methods.coding.writing.models import Batch, CaseDraft

__all__ = ["Batch", "CaseDraft", "Judge"]


class Judge(models.Model):
    """A model that marks answers. Only its key changes, so that its votes keep their meaning."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=100, unique=True)
    # One of `devices.adapters.ADAPTERS`.
    kind = models.CharField(max_length=20)
    url = models.CharField(max_length=300)
    model = models.CharField(max_length=200)
    options = models.JSONField(default=dict)
    # Encrypted.
    credentials = models.TextField(blank=True)
    simulated = models.BooleanField(default=False)
    retired = models.BooleanField(default=False)

    class Meta:
        ordering = ["retired", "name"]

    def __str__(self) -> str:
        return self.name


audited_rows.register(Judge, "name kind url model options credentials simulated retired")
