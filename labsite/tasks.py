from accounts import keyring
from jobs import scheduler
from labsite import queue_mail
from labsite.api import idempotency
from web import submissions

scheduler.every(600, keyring.write_checkpoint)
scheduler.every(30, queue_mail.announce)
scheduler.every(600, idempotency.prune_keys, on="worker")
scheduler.every(600, submissions.prune, on="worker")
