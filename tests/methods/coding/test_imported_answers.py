"""Ready-made answers, imported by a tester or a self-service client."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from accounts import keyless
from devices.self_service import runs
from jobs import operations
from jobs.models import Operation, PendingTask
from methods.coding import papers, report
from methods.coding.measures import MEASURES
from reports.verification import layout
from reports.verification.bundles import check_bundle
from scoring.history import Evaluation
from scoring.imports import sources, withdrawals
from scoring.models import Attempt, Evidence
from tests.devices.test_self_service import allow, own_set
from tests.labsite.api.caller import Caller
from tests.methods.coding.coding_lab import CASES, PACK, CodingLab
from tests.methods.coding.test_case_kinds import SEVERAL, blocks, case
from tests.methods.coding.test_criteria import save
from tests.reports.packed import Exported, packed
from tests.routes import visitor

RIGHT = {"task_id": "PY-01", "completion": CASES["PY-01"].reference}
WRONG = {"task_id": "py-01", "completion": "x = 1"}


def work():
    operation = Operation.objects.latest("asked")
    operations.run(str(operation.id))
    operation.refresh_from_db()
    return operation


def upload(lab, *rows, build="1"):
    tester, url = visitor(lab.tester), reverse("coding-import", args=[lab.job.id])
    file = SimpleUploadedFile("a.jsonl", "\n".join(map(json.dumps, rows)).encode())
    fields = {"build": build, "sample": lab.job.samples.get().id, "simulated": "on"}
    preview = tester.post(url, {"file": file, **fields}).context
    tester.post(url, {"confirm": preview["token"], "leave_out": "on"})
    return preview["changes"]["counts"]


def test_they_are_checked_judged_untimed_and_withdrawn(db, coder):
    lab = CodingLab(coder, "PY-01")
    lab.plan(k=2, judges=[lab.judge("practice-judge")], tasks=["performance"])
    counts = upload(lab, RIGHT, WRONG, WRONG)
    assert (counts["new"], counts["failing"], Attempt.objects.count()) == (2, 1, 0)
    assert work().result["recorded"] == 2
    right, wrong = (a for a in lab.grade.answers.values() if a.task == "accuracy")
    assert (right.passed, right.roes, len(right.votes)) == (True, 5, 1)
    assert (wrong.decided, wrong.passed, wrong.checks["passed"]) == (True, False, {"tests": False})
    assert lab.stored(wrong.case.name).evidence.count() == 2
    assert lab.grade.requirements["performance"].status == "undetermined"
    evaluation = Evaluation.of(lab.job)
    assert MEASURES["seconds"][1](evaluation) == {}
    page = visitor(lab.tester).get(reverse("coding-answer", args=[lab.job.id, right.case.item]))
    assert "Total time (s)</dt><dd>—" in page.text
    assert "<td>0</td>" not in page.text
    assert "imported from a file: 2" in report.conclusion(papers.findings_of(evaluation))[-1]
    assert upload(lab, RIGHT, WRONG, WRONG)["unchanged"] == 2

    [found] = sources.imports_of(lab.job)
    asked = withdrawals.withdraw(actor=lab.tester, commission=lab.job, key=found.key, reason="Old")
    withdrawals.decide(actor=lab.reviewer, withdrawal=asked, approved=True, reason="Agreed")
    assert upload(lab, RIGHT, WRONG, WRONG)["new"] == 2


def test_the_client_gets_no_file_that_holds_the_labs_question(db, coder, tmp_path):
    lab = CodingLab(coder, "PY-01")
    lab.plan(judges=[lab.judge("practice-judge")])
    upload(lab, RIGHT)
    work()
    made = Exported.of(lab.issued(lab.job))
    evidence = list(Evidence.objects.all())
    assert {each.name for each in evidence} == {"checks.json", "judges.json"}
    for each in evidence:
        addresses = reverse("evidence", args=[each.id]), f"evidence/{each.id}"
        callers = visitor(lab.client), Caller(lab.client)
        assert {who.get(at).status_code for who, at in zip(callers, addresses, strict=True)} <= {
            403,
            404,
        }
        assert visitor(lab.tester).get(addresses[0]).status_code == 200
    held = [[n for n, _text in b if n.startswith("files/")] for b in (made.client, made.assessor)]
    assert [len(names) for names in held] == [0, 2]
    assert check_bundle(packed(tmp_path / "a.zip", made.client), [made.certificate]).problems == []


def test_a_client_bundle_that_was_issued_with_those_files_still_verifies(
    db, coder, tmp_path, monkeypatch
):
    lab, secret = CodingLab(coder, "PY-01"), layout.secret_evidence
    lab.plan(judges=[lab.judge("practice-judge")])
    upload(lab, RIGHT)
    work()
    with monkeypatch.context() as earlier:
        earlier.setattr(layout, "secret_evidence", lambda **of: secret(**of | {"by_person": True}))
        made = Exported.of(lab.issued(lab.job))
    assert sum(name.startswith("files/") for name, _text in made.client) == 2
    found = check_bundle(packed(tmp_path / "a.zip", made.client), [made.certificate])
    assert (found.problems, found.edition) == ([], "client")


def test_marks_reach_the_same_answer_in_the_same_import_and_are_given_once(db, coder):
    lab = CodingLab(coder, "PY-01")
    lab.plan(k=3)
    upload(lab, RIGHT, RIGHT, WRONG)
    work()
    grade = Caller(lab.client).get(f"commissions/{lab.job.id}/grade").json()
    assert grade["outcome"] == "Undetermined"
    first = next(iter(lab.grade.answers.values())).case.name
    for _saved in range(2):
        lab.mark(first, 5, reason="")
    assert [answer.waits_for_marks for answer in lab.grade.answers.values()] == [False, False, True]
    assert lab.stored(first).judgements.filter(dimension="verdict").count() == 1


def test_marks_carry_over_and_an_unchecked_answer_stays_open(db, coder):
    needy = CASES["PY-01"].model_copy(update={"key": "NEEDY", "environment": "absent"})
    lab = CodingLab(coder, "PY-01", needy)
    lab.plan()
    upload(lab, RIGHT, RIGHT | {"task_id": "NEEDY"})
    assert "“absent” is missing" in work().result["unchecked"][0]
    answers = {answer.case.key: answer for answer in lab.grade.answers.values()}
    assert (answers["NEEDY"].attempt, answers["PY-01"].waits_for_marks) == (None, True)
    lab.mark(name := answers["PY-01"].case.name, 5)
    upload(lab, RIGHT, build="2")
    assert work().error == ""
    assert (lab.answer(name).passed, lab.answer(name).label.inherited) == (True, True)


def test_an_import_that_another_has_overtaken_records_nothing(db, coder):
    lab = CodingLab(coder, "PY-01")
    lab.plan(k=2)
    upload(lab, RIGHT, WRONG)
    waiting = Operation.objects.get()
    upload(lab, RIGHT)
    assert work().result["recorded"] == 1
    operations.run(str(waiting.id))
    waiting.refresh_from_db()
    assert (waiting.state, Attempt.objects.count()) == ("failed", 1)


@pytest.mark.parametrize("is_keyless", [True, False])
def test_a_clients_are_checked_only_without_the_key(db, coder, monkeypatch, is_keyless):
    lab = CodingLab(coder, "PY-01")
    allow(lab)
    commission = runs.plan(actor=lab.client, case_set=own_set(lab, PACK, ["PY-01"]))
    body = {"sample": str(commission.samples.get().id), "build": "1", "rows": [RIGHT]}
    api, path = Caller(lab.client), f"commissions/{commission.id}/bulk/answers"
    assert Caller(lab.tester).post(path, body).status_code == 403
    started = api.post(path, body).json()
    assert (started["state"], started["recorded"]) == ("waiting", None)
    assert PendingTask.objects.get(arguments=[started["id"]]).queue == keyless.QUEUE
    monkeypatch.setattr(keyless, "is_here", lambda: is_keyless)
    work()
    ended = api.get(f"answer-imports/{started['id']}").json()
    assert (ended["state"], ended["recorded"]) == (("done", 1) if is_keyless else ("failed", None))
    assert Attempt.objects.count() == is_keyless
    assert Caller(lab.tester).get(f"answer-imports/{started['id']}").status_code == 404


def test_the_report_names_what_was_used_and_its_bundle_verifies(db, coder, tmp_path, monkeypatch):
    (tmp_path / "data/two-1.2.dist-info").mkdir(parents=True)
    monkeypatch.setenv("GRADELAB_ENVIRONMENTS", str(tmp_path))
    files, tests = SEVERAL["python"]
    fields = {"answer_files": [*files], "context_files": {"k.txt": "3"}, "tests": tests}
    several = case(key="A", reference=blocks(files), earlier_turns=["Hi"], **fields)
    bare = case(key="B", tests="assert f() == 1", environment="data")
    lab = CodingLab(coder, several, bare)
    assert save(lab, "rules=python", hint="E501") == ""
    lab.plan(judges=[lab.judge("practice-judge")])
    given = {"A": several.reference, "B": "def f():\n    return 1"}
    upload(lab, *({"id": key, "answer": text} for key, text in given.items()))
    work()
    assert [answer.roes for answer in lab.grade.answers.values()] == [5, None]
    assert [answer.passed for answer in lab.grade.answers.values()] == [True, True]
    exported = Exported.of(lab.issued(lab.job))
    printed = json.dumps(exported.issue.content["en"], ensure_ascii=False)
    for said in ("data (two 1.2)", "Python: Revision 1 (QP-7)", "imported from a file: 2"):
        assert said in printed
    found = check_bundle(packed(tmp_path / "b.zip", exported.assessor), [exported.certificate])
    assert (found.problems, found.rescored) == ([], 1)
