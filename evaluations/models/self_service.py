from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import Organisation
from audit.models import ScopedModel


def _limit(label: Any, default: int, least: int, most: int, hint: Any = "") -> models.Field:
    bounds = [MinValueValidator(least), MaxValueValidator(most)]
    return models.PositiveIntegerField(label, default=default, validators=bounds, help_text=hint)


class Allowance(ScopedModel):
    """What the lab lets one client do in self-service. A client without a row may do nothing."""

    client = models.OneToOneField(Organisation, models.PROTECT, related_name="allowance")
    enabled = models.BooleanField(_("Self-service is on"), default=False)
    # Each as `common.hosts` reads it.
    hosts = models.JSONField(default=list)
    most_cases = _limit(
        _("Cases in a run"), 2000, 1, 300_000, _("Each sample of a case counts as one.")
    )
    runs_a_day = _limit(_("Runs a day"), 20, 1, 1000, _("An imported build counts as a run."))
    at_once = _limit(_("Attempts at once"), 4, 1, 32, _("For each endpoint."))
    most_endpoints = _limit(_("Endpoints"), 5, 0, 100)
    most_schedules = _limit(_("Schedules"), 3, 0, 100)
    # The ids of the lab's judges that mark its answers.
    judges = models.JSONField(default=list)

    CLIENT = "client"


LIMITS = ("most_cases", "runs_a_day", "at_once", "most_endpoints", "most_schedules")
