from django.db import models

from accounts.models import User
from audit.models import Record
from evaluations.models.commissions import Commission


class Comment(Record):
    """One message in the thread between the lab and a commission's client."""

    commission = models.ForeignKey(Commission, models.PROTECT, related_name="comments")
    seq = models.PositiveIntegerField()
    actor = models.ForeignKey(User, models.PROTECT, related_name="+")
    from_lab = models.BooleanField()
    text = models.TextField()

    KIND = "comment"
    SEALED = ("commission_id", "seq", "actor_id", "from_lab", "text")
    CLIENT = "commission__client"

    class Meta:
        ordering = ["seq"]
        constraints = [
            models.UniqueConstraint(fields=["commission", "seq"], name="one_comment_a_place")
        ]


class CommentClosure(Record):
    """The other side's word that a comment needs no answer."""

    comment = models.OneToOneField(Comment, models.PROTECT, related_name="closure")
    actor = models.ForeignKey(User, models.PROTECT, related_name="+")

    KIND = "commentclosure"
    SEALED = ("comment_id", "actor_id")
