from django.db import models
from django.utils import timezone

from accounts.models import User
from audit.models import ScopedModel
from evaluations.models import Commission


class PanelRound(ScopedModel):
    """Who is to rate a build. The ratings themselves are judgements with its number."""

    commission = models.ForeignKey(Commission, models.PROTECT, related_name="panel_rounds")
    build = models.CharField(max_length=100)
    number = models.PositiveIntegerField()
    raters = models.ManyToManyField(User, related_name="+")
    opened = models.DateTimeField(default=timezone.now)
    # Why the build is rated again.
    reason = models.TextField(blank=True)
    # When its raters could first see each other's ratings. Those made before then are final.
    revealed = models.DateTimeField(null=True)

    class Meta:
        ordering = ["opened"]
        constraints = [
            models.UniqueConstraint(
                fields=["commission", "build", "number"], name="one_round_a_number"
            )
        ]
