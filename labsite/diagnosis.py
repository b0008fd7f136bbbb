"""What `gradelab doctor` tries. Each check says what it found, or raises."""

import shutil
import socket
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone, translation

from accounts import keyring, oidc, recovery, trusted_time
from accounts.models import SigningKey, TokenKey
from audit import checkpoints, files
from common.errors import Refusal
from devices.models import Device, Worker
from devices.sound import levels
from evaluations.models import Allowance, CaseVersion
from labsite import startup
from labsite.commands.hooks import Check, method_checks

_LEAST_FREE = 2**30
_MOST_SKEW_SECONDS = 60


def _database() -> str:
    startup.open_lab()
    return f"{connection.display_name} {'.'.join(map(str, connection.get_database_version()))}"


def _broker() -> str:
    startup.declare_queue()
    return "SQLite" if startup.broker_is_embedded() else "Redis"


def _workers() -> str:
    alive = list(Worker.alive().values_list("bench", flat=True))
    in_use = Device.objects.filter(retired=False, sample__returned=None, client=None)
    wanted = {"", *in_use.values_list("bench", flat=True)}
    if missing := sorted(wanted - set(alive)):
        commands = (f"gradelab worker --bench {b}" if b else "gradelab worker" for b in missing)
        raise Refusal(f"A worker is missing. Start: {'; '.join(commands)}")
    return f"{len(alive)} running"


def _self_service() -> str:
    if not (clients := Allowance.objects.filter(enabled=True).count()):
        return "off for every client"
    if not Worker.alive(self_service=True).exists():
        raise Refusal(
            "No worker takes clients' own work. Install bubblewrap, and start: "
            "gradelab worker --self-service"
        )
    return f"on for {clients}, with a worker that cannot read the signing key"


def _this_worker() -> str:
    if not (Worker.alive() | Worker.alive(self_service=True)).filter(host=socket.gethostname()):
        raise Refusal("No worker runs on this computer. Start `gradelab worker`.")
    return "running"


def _storage() -> str:
    files.probe()
    free = shutil.disk_usage(settings.FILES).free if isinstance(settings.FILES, Path) else None
    if free is not None and free < _LEAST_FREE:
        raise Refusal(f"{settings.FILES} has less than 1 GB free. Make room.")
    if illustrated := CaseVersion.objects.exclude(content__materials=[]).first():
        try:
            files.open_stored(illustrated.stored_files()[0]).close()
        except FileNotFoundError:
            raise Refusal(
                f"{settings.FILES} lacks a file that the database names. "
                "Point GRADELAB_FILES at the server's store."
            ) from None
    return f"{settings.FILES}, {free >> 30} GB free" if free else str(settings.FILES)


def _recovery() -> str:
    if public := recovery.public_key():
        return f"backups are encrypted to {public}"
    if recovery.waiting():
        raise Refusal(
            "The only key to the backups is on this computer. "
            "Run `gradelab recovery-key FILE`, and keep FILE elsewhere."
        )
    return "no key yet, and no backup"


def _signing() -> str:
    if (key := SigningKey.objects.last()) is None:
        return "no key yet"
    keyring.require_usable(key)
    token = TokenKey.objects.filter(fingerprint=key.fingerprint).first()
    place = f"on the token {token.label}" if token else "in the data folder"
    return f"{place}, valid until {keyring.certificates(key)[0].not_valid_after_utc:%Y-%m-%d}"


def _timestamps() -> str:
    if not trusted_time.is_on():
        return "no authority is named, so nothing is stamped"
    stamp = trusted_time.try_out(trusted_time.authority())
    if (skew := abs((stamp.time - timezone.now()).total_seconds())) > _MOST_SKEW_SECONDS:
        raise Refusal(f"This computer's clock is {skew:.0f} s from the authority's. Set up NTP.")
    trust = "under the lab's uploaded certificate" if stamp.trusted else "named only"
    waiting = len(checkpoints.unstamped())
    found = f"{stamp.authority.subject.rfc4514_string()}, {trust}"
    return f"{found}; checkpoints that wait for a stamp: {waiting}" if waiting else found


def _sign_on() -> str:
    if settings.OIDC is None:
        return "no provider is set"
    oidc.try_out()
    return settings.OIDC.issuer


def _fonts() -> str:
    from reports import pdf

    pdf.try_out()
    return "Chinese and English print"


def _sound() -> str:
    """Of the devices on this computer's benches."""
    benches = Worker.alive().filter(host=socket.gethostname()).values("bench")
    devices = Device.objects.filter(bench__in=benches, retired=False)
    if not (setups := [setup for device in devices if (setup := levels.for_worker(device))]):
        return "no device here uses a loudspeaker"
    from devices.speech.bench import conversation
    from devices.speech.bench.setup import Setup

    return " ".join(dict.fromkeys(conversation.check(Setup(**setup)) for setup in setups))


_START = "Mend the database first."
CHECKS = [
    Check("database", _database, "Check DATABASE_URL, and that PostgreSQL is running."),
    Check("broker", _broker, "Check REDIS_URL, and that Redis is running."),
    Check("workers", _workers, _START),
    Check("self-service", _self_service, _START),
    Check(
        "storage", _storage, "Check that this user can write to GRADELAB_FILES, and the database."
    ),
    Check("recovery", _recovery, "Check that this user can read the data folder."),
    Check("signing", _signing, _START),
    Check("timestamps", _timestamps, _START),
    Check("sign-on", _sign_on, "Check GRADELAB_OIDC_ISSUER."),
    Check("fonts", _fonts, "Install GradeLab again, with its constraints.txt."),
    Check("sound", _sound, _START),
    *method_checks(),
]
# `this-worker` runs only when asked for by name, as a container's health check does.
BY_NAME = {check.name: check for check in (*CHECKS, Check("this-worker", _this_worker, _START))}


def examine(name: str) -> tuple[bool, str]:
    check = BY_NAME[name]
    try:
        # The pages' default is Chinese, but the rest of what the command prints is English.
        with translation.override("en"):
            return True, check.run()
    except Refusal as refusal:
        return False, str(refusal)
    # Drivers and native libraries raise errors with no common base.
    except Exception as error:
        cause = " ".join(str(error).split())[:200]
        return False, f"{type(error).__name__}: {cause}. {check.remedy}"
