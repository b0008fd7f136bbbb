"""docker-compose.yml: valid, and its commands work. No Docker engine is needed."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import psycopg
import pytest
from cryptography import x509

from reports.verification.pdfs import check_pdf
from tests.migrated import sqlite_home
from tests.server import GRADELAB, environment, wait_for
from tools.servers import free_port, new_database

CHECKOUT = Path(__file__).parents[2]
SETTINGS = {
    "GRADELAB_URL": "https://lab.example.com",
    "POSTGRES_PASSWORD": "first",
    "REDIS_PASSWORD": "second",
}
# Issues a certificate, leaves a run due, and then writes until its input ends.
WORKING_LAB = """
import datetime, select, sys
from labsite.startup import set_up
set_up()
from django.conf import settings
settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
from accounts import keyring
from audit import chains as audit, checkpoints, files
from devices.models import Schedule
from django.core.files.base import ContentFile
from django.utils import timezone
from evaluations import commissions
from reports import tasks
from tests.devices.rig import register
from tests.lab import SmallLab

lab = SmallLab()
lab.finish(commission := lab.on_bench())
issue = lab.issued(commission)
tasks.render_documents(str(issue.report_id))
pdf = issue.report.documents.get(kind="certificate", language="en")
other = lab.accepted()
when = {"time": datetime.time(2), "due": timezone.now(), "language": "en"}
with audit.change(other.id, lab.tester, "schedule.saved"):
    Schedule.objects.create(device=register(other), build="{date}", actor=lab.tester, **when)
print(issue.certificate.get_absolute_url(), pdf.sha256, flush=True)
for count in range(10**6):
    if select.select([sys.stdin], [], [], 0.02)[0]:
        break
    file = ContentFile(str(count).encode(), "note.txt")
    commissions.attach(actor=lab.tester, commission=other, attachments=[file])
    keyring.write_checkpoint()
"""


@pytest.fixture(scope="module")
def compose(program):
    plugin = shutil.which("docker") and subprocess.run(["docker", "compose"], capture_output=True)
    if plugin and plugin.returncode == 0:
        command = ["docker", "compose"]
    else:
        command = [program(f"{sys.prefix}/conda/bin/docker-compose")]

    def config(**settings):
        options = ["--env-file", os.devnull, "--profile", "appium", "config", "--format", "json"]
        env = {"PATH": os.environ["PATH"], **settings}
        return subprocess.run([*command, *options], cwd=CHECKOUT, env=env, capture_output=True)

    return config


def test_the_file_is_valid_and_starts_with_no_secret_of_its_own(compose):
    services = json.loads(compose(**SETTINGS).stdout)["services"]
    assert services.keys() == {
        "web",
        "worker",
        "self-service",
        "beat",
        "postgres",
        "redis",
        "appium",
    }
    assert services["self-service"]["tmpfs"] == ["/data/keys:ro"]
    assert all(service["healthcheck"]["test"] for service in services.values())
    pulled = [service["image"] for service in services.values() if "build" not in service]
    assert [image for image in pulled if not re.search(r":v?\d", image)] == []
    for name in SETTINGS:
        refused = compose(**{**SETTINGS, name: ""})
        assert (refused.returncode, name.encode() in refused.stderr) == (1, True)


def test_the_deployment_check_is_clean_behind_a_tls_proxy(tmp_path):
    command = [sys.executable, "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    env = environment(tmp_path, {"GRADELAB_URL": SETTINGS["GRADELAB_URL"]})
    said = subprocess.check_output(command, cwd=CHECKOUT, env=env, text=True)
    # The three are Axes's advice on its own wiring, which the settings explain.
    assert "no issues (3 silenced)" in said


@contextmanager
def running(command, env, **options):
    with subprocess.Popen(command, env=env, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def run(env, *arguments):
    return subprocess.run(
        [*GRADELAB, *map(str, arguments)], env=env, capture_output=True, text=True
    )


@pytest.mark.servers_only
def test_a_working_lab_moves_to_postgresql_and_runs_by_the_composed_commands(compose, tmp_path):
    old, backup = environment(sqlite_home(tmp_path / "old")), tmp_path / "lab.zip"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "cwd": CHECKOUT}
    with running([sys.executable, "-c", WORKING_LAB], old, **pipes) as lab:
        page, pdf = lab.stdout.readline().split()
        assert run(old, "backup", backup).returncode == 0
        assert lab.poll() is None

    database = new_database(os.environ["DATABASE_URL"])
    servers = {"DATABASE_URL": database, "REDIS_URL": os.environ["REDIS_URL"][:-1] + "9"}
    own = {"GRADELAB_URL": SETTINGS["GRADELAB_URL"], "GRADELAB_BEAT_SECONDS": "0.5"}
    env = environment(tmp_path / "new", servers | own)
    restored = run(env, "restore", backup, "--key", tmp_path / "old" / "recovery-key.txt")
    assert "Nothing was changed, removed or slipped in" in restored.stdout, restored
    assert "Start: gradelab worker" in run(env, "doctor", "workers").stdout

    services, port = json.loads(compose(**SETTINGS).stdout)["services"], str(free_port())

    def on_loopback(command):
        words = [w.replace("0.0.0.0", "127.0.0.1").replace("8000", port) for w in command]
        return [*(GRADELAB if words[0] == "gradelab" else [sys.executable]), *words[1:]]

    def is_healthy(service):
        check = on_loopback(services[service]["healthcheck"]["test"][1:])
        return subprocess.run(check, env=env, capture_output=True).returncode == 0

    with ExitStack() as stack, psycopg.connect(database, autocommit=True) as sql:
        for service in ("web", "worker", "beat"):
            stack.enter_context(running(on_loopback(services[service]["command"]), env))
        wait_for(lambda: sql.execute("SELECT count(*) FROM devices_worker").fetchone()[0])
        for service in ("web", "worker", "beat"):
            wait_for(lambda service=service: is_healthy(service))
        failure = wait_for(
            lambda: sql.execute("SELECT failure FROM devices_schedule").fetchone()[0]
        )
        assert "checklist" in failure

        site = stack.enter_context(
            httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False)
        )
        public = site.get(page, headers={"accept-language": "en"})
        assert "This certificate holds today." in public.text
        assert "max-age" in public.headers["strict-transport-security"]
        assert site.get(page, headers={"x-forwarded-proto": "http"}).status_code == 301
        trusted = x509.load_pem_x509_certificates(site.get(f"{page}lab.pem").content)
        assert check_pdf((tmp_path / "new" / "files" / pdf[:2] / pdf).read_bytes(), trusted).trusted

        checks = ("database", "broker", "workers", "storage", "fonts", "sandbox")
        assert run(env, "doctor", *checks).returncode == 0
        elsewhere = {
            "GRADELAB_FILES": str(tmp_path / "empty"),
            "REDIS_URL": f"redis://127.0.0.1:{free_port()}",
        }
        faults = run(env | elsewhere, "doctor", "storage", "broker")
        assert faults.returncode == 1
        assert "Point GRADELAB_FILES" in faults.stdout
        assert "Check REDIS_URL" in faults.stdout
