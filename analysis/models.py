from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from audit.models import ScopedModel
from evaluations.models import Commission
from scoring.models import Run


class SavedView(ScopedModel):
    """A named choice of measure, rows, columns, filters and chart. It holds no result."""

    commission = models.ForeignKey(Commission, models.PROTECT, related_name="saved_views")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    name = models.CharField(_("Name"), max_length=100)
    choices = models.JSONField()

    # A client sees those that its own people saved.
    CLIENT = "author__organisation"

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(fields=["commission", "author", "name"], name="one_view_a_name")
        ]


class Defect(ScopedModel):
    """A finding on the issue board: cases that failed on a build, and who sees to them."""

    class Severity(models.TextChoices):
        CRITICAL = "critical", _("Critical")
        MAJOR = "major", _("Major")
        MINOR = "minor", _("Minor")

    class State(models.TextChoices):
        """What people say. What later builds show is worked out in `analysis.standing`."""

        OPEN = "open", _("To be fixed")
        WORKING = "working", _("Being fixed")
        RESOLVED = "resolved", _("Awaiting a new build")
        CLOSED = "closed", _("Closed")

    commission = models.ForeignKey(Commission, models.PROTECT, related_name="defects")
    number = models.PositiveIntegerField()
    # The build on which the cases failed, the measure that they failed, and [id, variant] of each.
    run = models.ForeignKey(Run, models.PROTECT, related_name="+")
    measure = models.CharField(max_length=60)
    cases = models.JSONField()
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    raised = models.DateTimeField(default=timezone.now)

    title = models.CharField(_("Title"), max_length=200)
    description = models.TextField(_("Description"), max_length=5000, blank=True)
    severity = models.CharField(
        _("Severity"), max_length=10, choices=Severity, default=Severity.MAJOR
    )
    owner = models.ForeignKey(User, models.PROTECT, related_name="+", verbose_name=_("Owner"))
    state = models.CharField(_("State"), max_length=10, choices=State, default=State.OPEN)
    state_since = models.DateTimeField(default=timezone.now)

    CLIENT = "commission__client"

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["commission", "number"], name="one_defect_a_number")
        ]

    def get_absolute_url(self) -> str:
        return reverse("defect", args=[self.id])
