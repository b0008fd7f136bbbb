import hashlib
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal
from uuid import UUID

import pytest
from django.apps import apps
from django.db import IntegrityError, connection, transaction

from accounts.models import Organisation
from audit import chains
from audit.models import AuditChain, AuditEntry, Record
from common import canonical
from common.errors import Refusal
from evaluations.models import Attachment

pytestmark = pytest.mark.servers

ID = UUID(int=1)
TIME = datetime(2026, 1, 2, 3, 4, 5, tzinfo=UTC)
RECORDS = [model for model in apps.get_models() if issubclass(model, Record)]


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def test_a_digest_is_over_a_fixed_text():
    body = {
        "名": "值\n",
        "time": TIME.astimezone(timezone(timedelta(hours=8))),
        "list": (1, True, None, Decimal("0.40"), Decimal("1E+2")),
        "id": ID,
        "day": date(2026, 1, 2),
    }
    assert canonical.digest("example", body) == sha256(
        f'{{"body":{{"day":"2026-01-02","id":"{ID}","list":[1,true,null,"0.40","100"],'
        '"time":"2026-01-02T03:04:05.000000Z","名":"值\\n"},"format":1,"kind":"example"}'
    )


def test_a_file_record_seals_its_file_behind_a_salt():
    file = {"name": "a.txt", "size": 1, "sha256": "ab", "salt": "cd"}
    record = Attachment(id=ID, recorded=TIME, commission_id=ID, actor_id=ID, **file)
    hidden = sha256(
        '{"body":{"name":"a.txt","salt":"cd","sha256":"ab","size":1},"format":1,"kind":"file"}'
    )
    assert record.record_digest() == sha256(
        f'{{"body":{{"actor_id":"{ID}","commission_id":"{ID}","file":"{hidden}","id":"{ID}",'
        '"recorded":"2026-01-02T03:04:05.000000Z"},"format":1,"kind":"attachment"}'
    )


def test_an_entry_seals_its_place_its_predecessor_and_its_content():
    place = {"chain_id": "lab", "seq": 2, "previous": "ab", "time": TIME, "actor_id": ID}
    entry = AuditEntry(**place, action="lab.changed", details={"samples": 12}, records=[])
    assert canonical.digest("entry", entry.sealed()) == sha256(
        f'{{"body":{{"action":"lab.changed","actor_id":"{ID}","chain_id":"lab",'
        '"details":{"samples":12},"previous":"ab","records":[],"seq":2,'
        '"time":"2026-01-02T03:04:05.000000Z"},"format":1,"kind":"entry"}'
    )


@pytest.mark.parametrize("value", [0.5, {1}, b"x", TIME.replace(tzinfo=None)])
def test_a_value_that_machines_could_spell_differently_has_no_digest(value):
    with pytest.raises(TypeError):
        canonical.digest("example", [value])


def test_a_refused_or_empty_change_leaves_nothing(db):
    def refused():
        with chains.change(chains.LAB, None, "refused") as change:
            change.note(company=Organisation.objects.create(name="A").id)
            raise Refusal

    with pytest.raises(Refusal):
        refused()
    with chains.change(chains.LAB, None, "empty"):
        pass
    assert (AuditEntry.objects.count(), Organisation.objects.count()) == (0, 0)


def test_after_a_whole_job_the_chains_hold_every_record_and_no_row_can_change(lab):
    commission = lab.on_bench()
    lab.finish(commission)
    lab.issued(commission)

    sealed = []
    assert set(AuditChain.objects.values_list("key", flat=True)) == {"lab", str(commission.id)}
    for chain in AuditChain.objects.all():
        head = ""
        for seq, entry in enumerate(chain.entries.order_by("seq"), 1):
            assert (entry.seq, entry.previous) == (seq, head)
            head = canonical.digest("entry", entry.sealed())
            assert entry.digest == head
            sealed += entry.records
        assert (chain.seq, chain.head) == (seq, head)
    rows = [row for model in RECORDS for row in model.objects.all()]
    assert sorted(sealed) == sorted([r.KIND, str(r.id), r.record_digest()] for r in rows)

    tables = {row._meta.db_table for row in rows} | {AuditEntry._meta.db_table}
    assert {"scoring_attempt", "scoring_reading", "evaluations_plan", "reports_issue"} <= tables
    statements = ["UPDATE {0} SET id = id", "DELETE FROM {0}"]
    if connection.vendor == "sqlite":
        statements.append("INSERT OR REPLACE INTO {0} SELECT * FROM {0}")
    else:
        # PostgreSQL truncates no table whose foreign keys are still to be checked.
        connection.check_constraints()
        statements.append("TRUNCATE {0} CASCADE")
    for table in tables:
        for statement in statements:
            with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
                connection.cursor().execute(statement.format(table))
