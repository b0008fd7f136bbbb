import lzma
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.server import environment

RELEASED = Path(__file__).parents[1] / "fixtures" / "0.1.0" / "lab.sqlite3.xz"
WAITING = """
INSERT INTO accounts_errand (task, arguments, queue, due, resent, starts)
VALUES ('reports.tasks.render_documents', '["a"]', 'east', '2026-01-01', 2, 1),
       ('scoring.tasks.propose_alphas', '[]', 'west', '2026-01-01', 0, 0);
INSERT INTO accounts_letter (id, address, subject, body, written, due, tries, error)
VALUES (lower(hex(randomblob(16))), 'a@example.com', 'Hello', 'Text',
        '2026-01-01', '2026-01-01', 3, '');
"""
READ = """
from labsite.startup import start_django
start_django()
from django.core.management import call_command
from jobs.models import OutgoingEmail, PendingTask

call_command("migrate", verbosity=0)
task, email = PendingTask.objects.get(queue="east"), OutgoingEmail.objects.get(subject="Hello")
print(task.task, task.arguments, task.resent, task.starts, email.body, email.tries)
print(PendingTask.objects.get(queue="west").task)
"""


@pytest.mark.sqlite_only
@pytest.mark.slow
def test_what_waited_in_a_released_outbox_still_waits_after_the_upgrade(tmp_path):
    (path := tmp_path / "lab.sqlite3").write_bytes(lzma.decompress(RELEASED.read_bytes()))
    with closing(sqlite3.connect(path)) as database:
        database.executescript(WAITING)
    read = subprocess.check_output([sys.executable, "-c", READ], env=environment(tmp_path))
    assert read.decode().splitlines() == [
        "reports.tasks.render_documents ['a'] 2 1 Text 3",
        "methods.levels.tasks.propose_alphas",
    ]
