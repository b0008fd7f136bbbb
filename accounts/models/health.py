from django.db import models


class HealthCheck(models.Model):
    """One row, which each health check writes to show that writes succeed."""

    time = models.DateTimeField()
