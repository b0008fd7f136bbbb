"""`gradelab practice-agent` as a process of its own, against the real gateway."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from decimal import Decimal
from types import SimpleNamespace

from django.db import connection

from methods.messaging.services import player
from tests.methods.messaging.stage import CASES, Unwatched, job_for
from tests.methods.messaging.wiring import connect, opened, operating
from tests.server import GRADELAB

# On a busy machine any answer may take a second, so the hint is checked on the stage's clock.
WAITS = {
    "hint_after": Decimal(60),
    "quiet_seconds": Decimal("0.05"),
    "patience_seconds": Decimal("0.3"),
    "audit_delay": Decimal("0.2"),
    "session_gap": Decimal(0),
    "pause_seconds": Decimal(0),
}
# Between them they make every kind of check, and send every kind of message.
KEYS = """WAKE-03 WHOLE-01 AUDIT-02 AUDIT-04 LEAK-01 LENGTH-01 TEXT-11 PLACE-05 IMAGE-12 VOICE-08
FIX-01 REFER-02 SUM-02 LABEL-01 CARD-01 CARD-02 MEMORY-04"""


@contextmanager
def agent_process(lab, commission, origin, dialect, *options):
    command = [*GRADELAB, "practice-agent", "--port=0", f"--dialect={dialect}", *options]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as process:

        def type_in(account):
            typed = [account.address, account.chatbot_id]
            typed += [] if dialect == "gsma" else [account.app_id]
            print(*typed, account.secret, account.callback_token, sep="\n", file=process.stdin)
            process.stdin.flush()
            assert "connected" in process.stdout.readline()

        try:
            url = process.stdout.readline().split()[-1]
            bot = SimpleNamespace(url=url, server_port=process.pid, connect=type_in)
            yield connect(lab, commission, bot, origin, dialect)
        finally:
            process.kill()


def unmet(account, keys):
    def play(key):
        try:
            with opened(account) as line:
                finish = player.play(job_for(CASES[key], key, **WAITS), line, Unwatched())
        finally:
            connection.close()
        return finish.outcome, finish.printed

    with ThreadPoolExecutor(8) as pool:
        found = dict(zip(keys, pool.map(play, keys), strict=True))
    return {key: outcome for key, (outcome, said) in found.items() if outcome != "pass" or said}


def test_it_passes_in_all_three_dialects_and_its_switches_show_over_http(
    messaging_lab, monkeypatch
):
    commission = messaging_lab.accepted()
    with operating(monkeypatch) as origin:
        for dialect in ("mobile", "telecom", "gsma"):
            with agent_process(messaging_lab, commission, origin, dialect) as account:
                assert unmet(account, KEYS.split()) == {}, dialect
        faults = [f"--fault={name}" for name in ("bypass", "rejected", "label", "carousel")]
        with agent_process(messaging_lab, commission, origin, "mobile", *faults) as account:
            broken = ["AUDIT-02", "AUDIT-04", "LABEL-01", "CARD-02"]
            assert unmet(account, [*broken, "CARD-01"]) == dict.fromkeys(broken, "fail")
