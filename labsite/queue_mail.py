"""Telling people of new jobs. It compares queues, so a new kind of job needs no code here."""

import hashlib
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts import mail
from accounts.models import User, WorkQueueItem
from labsite.work_queue import QueueEntry, jobs_of

# Whoever is at work and deals with a job at once needs no mail about it.
GRACE = timedelta(minutes=1)
_LISTED = 20


def announce() -> None:
    if not settings.MAIL_ENABLED:
        return
    for person in User.objects.filter(is_active=True).exclude(email=""):
        _announce_to(person)


def _announce_to(person: User) -> None:
    english = _queue(person, "en")
    keys = [_key(job) for job in english]
    items = WorkQueueItem.objects.filter(person=person)
    known = set(items.values_list("job", flat=True))
    # A job that is done and later comes back is new again.
    if gone := known - set(keys):
        items.filter(job__in=gone).delete()
    new = [WorkQueueItem(person=person, job=key) for key in set(keys) - known]
    WorkQueueItem.objects.bulk_create(new, ignore_conflicts=True)

    ripe = items.filter(mailed=False, seen__lte=timezone.now() - GRACE)
    if not ripe.exists():
        return
    queues = {language: _queue(person, language) for language, _name in settings.LANGUAGES}
    if any([job.url for job in queue] != [job.url for job in english] for queue in queues.values()):
        return  # The queue changed while it was read; the next round sees it settled.
    with transaction.atomic():
        fresh = set(ripe.select_for_update().values_list("job", flat=True))
        if places := [place for place, key in enumerate(keys) if key in fresh]:
            items.filter(job__in=fresh).update(mailed=True)
            mail.tell(
                [person], lambda: _email([queues[translation.get_language()][n] for n in places])
            )


def _queue(person: User, language: str) -> list[QueueEntry]:
    with translation.override(language):
        return [job for job in jobs_of(person) if job.mailed]


def _key(job: QueueEntry) -> str:
    return hashlib.sha256(f"{job.url} {job.action} {job.occasion}".encode()).hexdigest()


def _email(jobs: list[QueueEntry]) -> tuple[str, str]:
    paragraphs = [
        "\n".join(map(str, filter(None, [job.action, job.commission, mail.link(job.url)])))
        for job in jobs[:_LISTED]
    ]
    paragraphs.append(_("All that waits for you is at %s") % mail.link(reverse("home")))
    subject = _("New jobs waiting for you: %d") % len(jobs)
    return (jobs[0].action if len(jobs) == 1 else subject), "\n\n".join(paragraphs)
