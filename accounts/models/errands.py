from django.db import models


class Errand(models.Model):
    """A job that a worker owes. It is deleted once it is done."""

    task = models.CharField(max_length=200)
    arguments = models.JSONField()
    # Empty for the server's own workers.
    queue = models.CharField(max_length=200, blank=True)
    # When its message or its worker is taken as lost.
    due = models.DateTimeField()
    holder = models.UUIDField(null=True)
    resent = models.PositiveIntegerField(default=0)
    starts = models.PositiveIntegerField(default=0)
