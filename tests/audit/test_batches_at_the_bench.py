"""A robot's log, the library and many verdicts are prepared before the lock, like other batches."""

import pytest
from django.db import connection

from audit import batch_writing, chains, files, inspection
from audit.models import AuditEntry
from common import progress
from common.errors import Refusal
from evaluations import commissions, library
from evaluations.models import Case
from reports.verification.bundles import check_bundle
from scoring import bench
from scoring.history import Evaluation
from scoring.models import Attempt, Evidence, Judgement, Result
from tests.audit.test_batch_writing import cancel, once_written, stored
from tests.lab import SmallLab
from tests.labsite.api.caller import Caller, retried_without_an_answer
from tests.methods.robots.site_lab import imported, on_site
from tests.reports.packed import Exported, packed

RESULTS = ["completed,9,0", "failed,9,0", "completed,9,1", "completed,9000,0", "completed,8,0"]
LOG = "\n".join(f"IND-03,baseline,{n},{result},," for n, result in enumerate(RESULTS, 1))


@pytest.fixture(autouse=True)
def small_steps(monkeypatch):
    for name, value in {"STEP": 2, "FEW": 3, "_PAUSE": 0}.items():
        monkeypatch.setattr(batch_writing, name, value)
    monkeypatch.setattr(progress, "PAUSE", 0)


@pytest.fixture
def site(db):
    lab = SmallLab("ydt-6770")
    return lab, on_site(lab, perturbations=[], trials=len(RESULTS))


def cached():
    return set(Result.objects.values_list("item", "state", "active", "pending"))


@pytest.mark.servers
def test_a_robots_log_is_one_batch_whose_evidence_verifies(site, tmp_path):
    lab, job = site
    first, *_others = imported(lab, job, LOG)
    assert len(AuditEntry.objects.get(action="trials.imported").records) == 1
    assert [(each.source, each.actor) for each in first.evidence.all()] == [
        ("log", lab.tester),
        ("words", lab.tester),
    ]
    assert {(j.judge, j.scorer) for j in Judgement.objects.all()} == {(lab.tester, None)}
    before = cached()
    states = [result.state for result in Evaluation.of(job).refresh().values()]
    assert (states, cached()) == (["passed", "failed", "failed", "failed", "passed"], before)
    assert inspection.inspect().problems == []

    made = Exported.of(lab.issued(job))
    for name, members in {"client": made.client, "assessor": made.assessor}.items():
        assert check_bundle(packed(tmp_path / name, members), [made.certificate]).problems == []
    words = str(first.evidence.last().id).encode()
    without = [
        (name, b"".join(line for line in text.splitlines(True) if words not in line))
        for name, text in made.client
    ]
    found = check_bundle(packed(tmp_path / "less.zip", without), [made.certificate])
    assert "records/evidence.jsonl: a record of batch" in found.problems[0]


def test_a_labs_fault_in_a_log_is_cached_as_the_rules_judge_it(site):
    lab, job = site
    imported(lab, job, "IND-03,baseline,1,lab-fault,9,0,,Power\nIND-03,baseline,2,failed,9,0,,")
    imported(lab, job, "IND-03,baseline,3,lab-fault,9000,0,,Power")
    before = cached()
    Evaluation.of(job).refresh()
    assert (cached(), len(before)) == (before, 3)


@pytest.mark.servers
def test_a_cancelled_log_leaves_no_row(site):
    before, seen = stored(), []

    def look():
        seen.extend([Evidence._base_manager.count(), Evidence.objects.count()])
        cancel()

    with pytest.raises(progress.Cancelled), once_written(look):
        imported(*site, LOG)
    connection.check_constraints()
    assert (seen, stored()) == ([8, 0], before)


def test_a_log_is_refused_if_testing_ends_meanwhile(site):
    lab, job = site

    def end():
        commissions.end_early(actor=lab.client, commission=job, reason="Enough")

    with pytest.raises(Refusal, match="ended"), once_written(end):
        imported(lab, job, LOG)
    assert not Attempt._base_manager.exists()


def test_trials_whose_answer_was_lost_are_not_refused_or_doubled(site):
    api, path = Caller(site[0].tester), f"commissions/{site[1].id}/bulk/trials"
    row = {"task": "IND-03", "condition": "baseline", "result": "failed", "interventions": 0}
    body = {"rows": [row | {"trial": n, "task_seconds": 9} for n in (1, 2)]}
    assert retried_without_an_answer(api, path, body) == {"recorded": 2}
    assert (api.post(path, body).status_code, Attempt.objects.count()) == (409, 2)


def test_the_library_takes_many_cases_whole_or_not_at_all(lab):
    known = sorted(library.contents_of(lab.standard), key=lambda case: case.key)[:3]
    changed = [case.model_copy(update={"time_limit": 77}) for case in known]
    new = [case.model_copy(update={"key": f"N-{n}"}) for n, case in enumerate(changed)]
    by = {"actor": lab.tester, "standard": lab.standard, "contents": [*changed, *new]}
    before = stored(), set(Case.objects.values_list("current"))
    with pytest.raises(progress.Cancelled), once_written(cancel):
        library.save_cases(**by)
    assert (stored(), set(Case.objects.values_list("current"))) == before
    assert (library.save_cases(**by), library.save_cases(**by)) == (6, 0)
    saved = library.cases_of(lab.standard).filter(current__content__time_limit=77)
    assert sorted(saved.values_list("current__number", flat=True)) == [1, 1, 1, 2, 2, 2]
    assert inspection.inspect().problems == []


def stopped_rows(lab, job, count=3):
    attempts = []
    for case in lab.cases(job)[:count]:
        attempts.append(lab.start(job, case))
        bench.stop(actor=lab.tester, attempt=attempts[-1])
    return [{"attempt": a.id, "outcome": "pass", "observation": f"Did {a.id}"} for a in attempts]


@pytest.mark.servers
def test_many_verdicts_are_one_change_and_their_files_are_stored_before_it(lab, monkeypatch):
    rows, store, locked = stopped_rows(lab, job := lab.on_bench()), files.store, []

    def storing(file):
        locked.append(any(type(w).__name__ == "Watcher" for w in connection.execute_wrappers))
        return store(file)

    monkeypatch.setattr(files, "store", storing)
    api, path = Caller(lab.tester), f"commissions/{job.id}/bulk/verdicts"
    answer = retried_without_an_answer(api, path, {"rows": [*rows, rows[0]]})
    assert [each["state"] for each in answer["attempts"]] == ["passed"] * 4
    assert len(AuditEntry.objects.get(action="attempt.judged").records) == 6
    assert (set(locked), {state for _item, state, *_rest in cached()}) == ({False}, {"passed"})


@pytest.mark.parametrize("last", [{"observation": ""}, {"outcome": "fail", "twice": True}])
def test_a_bad_row_among_verdicts_is_named_and_none_is_recorded(lab, last):
    rows = stopped_rows(lab, job := lab.on_bench())
    rows[2] = {**rows[0 if "twice" in last else 2], **last}
    rows[2].pop("twice", None)
    refused = Caller(lab.tester).post(f"commissions/{job.id}/bulk/verdicts", {"rows": rows})
    assert refused.json()["detail"].startswith("rows.2: ")
    assert not Judgement.objects.exists()


def test_a_verdict_that_comes_in_between_refuses_the_many(lab, monkeypatch):
    rows, prepared = stopped_rows(lab, job := lab.on_bench()), chains.prepared

    def overtaken(chain, compute):
        found = prepared(chain, compute)
        first = Attempt.objects.get(id=rows[1]["attempt"])
        bench.judge(actor=lab.tester, attempt=first, outcome="fail")
        return found

    monkeypatch.setattr(chains, "prepared", overtaken)
    refused = Caller(lab.tester).post(f"commissions/{job.id}/bulk/verdicts", {"rows": rows})
    assert refused.json()["detail"].startswith("rows.1: This attempt already has a verdict")
    assert Judgement.objects.get().value == {"outcome": "fail"}
