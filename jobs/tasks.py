from django.conf import settings

from jobs import outbox, scheduler, smtp

scheduler.every(settings.LEASE_SECONDS / 4, outbox.sweep, on="worker")
scheduler.every(5, smtp.send_due)
