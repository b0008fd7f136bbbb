from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from audit.models import FileRecord
from evaluations.models import Commission


class RobotModel(FileRecord):
    """A maker's MJCF or URDF. A commission's newest of each kind is the one in use."""

    class Kind(models.TextChoices):
        ARM = "arm", _("Robot arm")
        BASE = "base", _("Mobile base")

    commission = models.ForeignKey(Commission, models.PROTECT, related_name="robot_models")
    actor = models.ForeignKey(User, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    main = models.CharField(max_length=300, blank=True)
    hand = models.CharField(max_length=200, blank=True)
    # The maker's declaration that this is its own model, true to the real robot.
    official = models.BooleanField()
    # The names of its `joints` and `actions`, in the policy's order.
    layout = models.JSONField()

    KIND = "robotmodel"
    SEALED = ("commission_id", "actor_id", "kind", "main", "hand", "official", "layout")
    CLIENT = "commission__client"

    class Meta:
        ordering = ["-recorded"]
