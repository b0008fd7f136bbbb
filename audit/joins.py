"""A relation whose joins leave out the rows of open batches, as managers do."""

from typing import Any

from django.db import models
from django.db.models.fields.related_descriptors import ReverseOneToOneDescriptor

from audit.models import Counts
from common.batch_contents import PREFIX


class _CountedReverse(ReverseOneToOneDescriptor):
    def get_queryset(self, **hints: Any) -> Any:
        model: Any = self.related.related_model
        return model._default_manager.db_manager(hints=hints).all()


class Mark(models.OneToOneField):
    """For a record that changes what another means, and is written in batches."""

    related_accessor_class = _CountedReverse

    def get_extra_restriction(self, alias: str | None, related_alias: str) -> Any:
        return Counts(self.model._meta.pk.get_col(related_alias), length=PREFIX)

    def deconstruct(self) -> Any:
        """To the database it is a plain one-to-one field."""
        name, _path, arguments, options = super().deconstruct()
        return name, "django.db.models.OneToOneField", arguments, options
