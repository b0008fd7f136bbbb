import json
import uuid
from datetime import date, datetime, timedelta

import pytest
from click.testing import CliRunner
from django.apps import apps
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from accounts import keyring
from audit import inspection, triggers
from audit.models import AuditChain, AuditEntry, Record
from common import canonical
from evaluations import trail
from evaluations.models import Commission, Sample
from labsite.cli import main
from scoring.models import Evidence, Judgement


@pytest.fixture
def job(lab):
    """A commission with a few attempts, in a database whose triggers an intruder has dropped."""
    commission = lab.on_bench()
    first, second = lab.cases(commission)[:2]
    lab.attempt(commission, first, "fail", evidence=[ContentFile(uuid.uuid4().bytes, "photo.jpg")])
    lab.attempt(commission, second)
    triggers.remove()
    return commission


def problems():
    return [
        str(p)
        for p in (*inspection.inspect(keyring.fingerprints()).problems, *trail.altered_rows())
    ]


def other_than(value):
    match value:
        case bool():
            return not value
        case int():
            return value + 1000
        case datetime() | date():
            return value + timedelta(days=1)
        case dict():
            return {**value, "extra": 1}
        case list():
            return [*value, ["attempt", str(uuid.UUID(int=1)), "0"]]
        case str():
            return ("b" if value[:1] == "a" else "a") + value[1:]
        case uuid.UUID():
            return uuid.UUID(int=7)
    return None


def test_an_untouched_lab_passes_and_later_entries_are_not_yet_anchored(lab, job):
    assert problems() == []
    assert keyring.write_checkpoint()
    assert keyring.write_checkpoint() is None
    assert inspection.inspect(keyring.fingerprints()).unanchored == {}
    lab.attempt(job, lab.cases(job)[2])
    assert inspection.inspect(keyring.fingerprints()).unanchored == {str(job.id): 2}


def test_any_changed_field_or_removed_row_is_named(job):
    chained = [
        m for m in apps.get_models() if issubclass(m, Record | AuditEntry) and m.objects.exists()
    ]

    @settings(
        max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
    )
    @given(st.sampled_from(chained), st.integers(0, 200), st.integers(0, 200))
    def tamper(model, row_number, field_number):
        rows = model.objects.order_by("time" if model is AuditEntry else "recorded")
        row = rows[row_number % rows.count()]
        fields = [f.attname for f in model._meta.fields if not f.primary_key]
        changes = [(n, new) for n in fields if (new := other_than(getattr(row, n))) is not None]
        name = f"{row.chain_id}#{row.seq}" if model is AuditEntry else str(row.id)
        with transaction.atomic():
            one = model.objects.filter(pk=row.pk)
            if (place := field_number % (len(changes) + 1)) == len(changes):
                one._raw_delete("default")
            else:
                one.update(**dict([changes[place]]))
            found = inspection.inspect(keyring.fingerprints()).problems
            transaction.set_rollback(True)
        assert name in [problem.id for problem in found]

    tamper()


def test_a_row_that_no_entry_lists_was_slipped_in(job):
    verdict = Judgement.objects.get(value__outcome="fail")
    extra = Judgement.objects.create(
        attempt=verdict.attempt, seq=2, dimension="verdict", value={"outcome": "pass"}
    )
    assert problems() == [f"judgement {extra.id} was slipped in (no entry lists it)"]


def test_two_entries_cannot_change_places(job):
    entries = AuditEntry.objects.filter(chain_id=job.id)
    for old, new in ((2, 999), (3, 2), (999, 3)):
        entries.filter(seq=old).update(seq=new)
    assert problems()[0].startswith(f"entry {job.id}#2 was changed")


def test_only_a_checkpoint_exposes_a_chain_that_was_rebuilt(job, settings):
    keyring.write_checkpoint()
    verdict = Judgement.objects.get(value__outcome="fail")
    verdict.value = {"outcome": "pass"}
    verdict.save()
    previous = ""
    for entry in AuditEntry.objects.filter(chain_id=job.id).order_by("seq"):
        entry.records = [
            [k, id, verdict.record_digest() if id == str(verdict.id) else d]
            for k, id, d in entry.records
        ]
        entry.previous = previous
        entry.digest = previous = canonical.digest("entry", entry.sealed())
        entry.save()
    AuditChain.objects.filter(key=job.id).update(head=previous)
    keyring.write_checkpoint()
    assert "a checkpoint differs" in problems()[0]
    settings.CHECKPOINTS /= "elsewhere"
    assert problems() == []


def test_a_chain_cut_short_of_its_checkpoint_has_lost_entries(job):
    keyring.write_checkpoint()
    last = AuditEntry.objects.filter(chain_id=job.id).latest("seq")
    AuditChain.objects.filter(key=job.id).update(seq=last.seq - 1, head=last.previous)
    last.delete()
    assert problems()[0] == f"entry {job.id}#{last.seq} was removed"


def test_an_edited_checkpoint_is_named_and_one_by_a_replaced_key_still_counts(lab, job):
    path = keyring.write_checkpoint()
    keyring.generate(actor=lab.manager)
    assert problems() == []
    path.write_text(path.read_text().replace('"seq": ', '"seq": 1', 1))
    assert problems() == [f"checkpoint {path.name} was changed"]


def test_a_changed_or_missing_file_is_named(job):
    evidence = Evidence.objects.get()
    path = f"{evidence.sha256[:2]}/{evidence.sha256}"
    default_storage.save(path, ContentFile(b"another photo"))
    assert problems() == [f"file {evidence.sha256} was changed (of evidence {evidence.id})"]
    default_storage.delete(path)
    assert problems() == [f"file {evidence.sha256} was removed (of evidence {evidence.id})"]


def test_the_command_names_a_commission_or_sample_changed_behind_the_trail(job):
    assert CliRunner().invoke(main, ["audit", "--checkpoint"]).exit_code == 0
    Commission.objects.update(model="E2")
    Sample.objects.update(serial="other")
    result = CliRunner().invoke(main, ["audit", "--json"])
    assert result.exit_code == 1
    found = [(p["kind"], p["what"], p["where"]) for p in json.loads(result.output)["problems"]]
    assert found == [("commission", "changed", "model"), ("sample", "changed", "serial")]
