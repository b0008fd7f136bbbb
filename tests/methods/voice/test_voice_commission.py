import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from analysis.summary import since_previous
from audit import inspection
from common.errors import Refusal
from devices.adapters.contract import Connection, Job, Outage
from devices.adapters.http import HttpService
from devices.adapters.phones import Phone, phone
from devices.engine import heartbeat
from devices.practice.phone import PROFILE, PracticePhone
from evaluations import packs
from evaluations.case_sets import importing
from evaluations.models import CaseSet
from labsite.celery import app
from methods.voice.measures import MEASURES
from methods.voice.planning import VoicePlanForm
from methods.voice.practice import PracticeAssistant
from methods.voice.services import asking
from reports import signoff
from reports.verification.bundles import check_bundle
from scoring.explanations import explain
from scoring.history import Evaluation
from scoring.models import Attempt, Judgement, Result
from scoring.panels import rounds
from tests import routes
from tests.lab import SmallLab, charted
from tests.methods.voice.cabin import PACK, case, drain, enter, start, use_cases
from tests.reports.packed import Exported, packed
from tests.routes import ALL, HOSTILE, SECRET, STAFF, Route, Site, visitor

RIGHT = "set_fan,level=3,hvac"
HEADER = "id,intent,slots,action,lost\n"


@pytest.fixture
def lab(db, monkeypatch):
    monkeypatch.setattr(app, "send_task", lambda *arguments, **options: None)
    monkeypatch.setattr(heartbeat, "_INTERVAL", 600)
    # These tests bring their own cases.
    monkeypatch.setattr("evaluations.library.install_packs", lambda name: None)
    return SmallLab(PACK)


def rate(lab, commission, raters, dissent=0, reason=""):
    opened = rounds.open_round(
        actor=lab.tester, commission=commission, raters=raters, reason=reason
    )
    attempts = list(rounds.rateable(Evaluation.of(commission)).order_by("id"))
    for rater in raters:
        ratings = {
            attempt.id: dict.fromkeys(("s1", "s2", "s3"), rater != raters[0] or n >= dissent)
            for n, attempt in enumerate(attempts)
        }
        rounds.rate(actor=rater, panel_round=opened, ratings=ratings)
    return len(attempts)


def test_a_commission_over_two_builds_ends_in_a_bundle_that_verifies(lab, tmp_path):
    starters = [each for each in packs.load_cases(PACK) if each.skill == "navigation/route"][:3]
    steady = [c for c in packs.load_cases(PACK) if c.key in ("VA-001", "VA-005", "VA-010")]
    job = use_cases(lab, starters + steady, owner=lab.client.organisation)
    raters = [lab.tester, lab.person("second", "tester"), lab.person("third", "tester")]
    with PracticeAssistant() as assistant:
        assert drain(start(lab.tester, job, assistant, capacity=2)).state == "finished"
        assert rate(lab, job, raters) == 6
        assistant.build = "1.1"
        drain(start(lab.tester, job, assistant))
    fell = {pair.case.key for pair in since_previous(Evaluation.of(job)).comparison.fell}
    # The third route fails on both builds.
    assert fell == {"VA-116", "VA-117"}

    assert rate(lab, job, raters, dissent=1) == len(fell)
    with pytest.raises(Refusal, match="not valid"):
        signoff.submit(actor=lab.tester, commission=job)
    rate(lab, job, raters, reason="The guide was clarified")
    issue = lab.issued(job)
    figures = Evaluation.of(job).grade().figures
    assert [each["valid"] for each in figures["panel"]["rounds"]] == [False, True]
    assert figures["panel"]["inherited"] == 6 - len(fell)
    assert set(MEASURES["panel"][1](Evaluation.of(job)).values()) == {1}
    skills = ["Climate", "Temperature", "Fan speed", "Navigation", "Route"]
    assert charted(issue)["Completion rate by skill"] == dict.fromkeys(skills, "100.00%")
    printed = str(issue.content["en"])
    assert all(words in printed for words in ("Qualified", "The guide was clarified", "Inherited"))
    made = Exported.of(issue)
    found = check_bundle(packed(tmp_path / "bundle.zip", made.client), [made.certificate])
    assert (found.problems, found.regraded["figures"], found.rescored) == ([], figures, 12)


def test_a_report_on_inherited_verdicts_says_that_they_were_rated_again(lab):
    job = use_cases(lab, [case()])
    raters = [lab.tester, lab.person("second", "tester"), lab.person("third", "tester")]
    enter(lab, job, "1.0", HEADER + f"C1,{RIGHT},")
    rate(lab, job, raters, dissent=1)
    rate(lab, job, raters, reason="Once more")
    enter(lab, job, "1.1", HEADER + f"C1,{RIGHT},")
    assert rate(lab, job, raters) == 0
    assert "Build 1.0 was rated again, in round 2: Once more" in str(lab.issued(job).content["en"])


def test_a_run_goes_on_without_a_case_that_the_service_keeps_losing(lab, monkeypatch):
    job, ask = use_cases(lab, packs.load_cases(PACK)[:3]), HttpService.ask

    def flaky(adapter, turns, watcher):
        if turns == packs.load_cases(PACK)[1].turns:
            raise Outage("HTTP 500")
        return ask(adapter, turns, watcher)

    monkeypatch.setattr(HttpService, "ask", flaky)
    with PracticeAssistant() as assistant:
        assert drain(start(lab.tester, job, assistant)).state == "finished"
    assert Evaluation.of(job).grade().figures["cases"] == {"answered": 2, "lost": 1, "open": 0}
    assert Attempt.objects.count() == 4


@pytest.mark.servers
def test_imported_results_are_sealed_and_cached_like_any_other(lab):
    job = use_cases(lab, [case(f"C{n}") for n in range(4)])
    first = HEADER + f"C0,{RIGHT},\nC1,other,,,\nC2,,,,yes\nC3,{RIGHT},yes"
    assert [enter(lab, job, "1.0", first) for _ in range(2)] == [4, 0]
    assert Judgement.objects.filter(value__cause="vendor-outage").count() == 2
    assert (
        "not held to a limit: 2." in visitor(lab.tester).get(reverse("grade", args=[job.id])).text
    )
    with pytest.raises(Refusal, match="C0 already has a result"):
        enter(lab, job, "1.0", HEADER + f"C2,{RIGHT},\nC0,{RIGHT},")
    enter(lab, job, "1.0", HEADER + f"C2,{RIGHT},")
    enter(lab, job, "1.1", HEADER + "".join(f"C{n},{RIGHT},\n" for n in range(4)))
    evaluation = Evaluation.of(job).on_build("1.0")
    cached = {str(row.item_id): row.state for row in Result.objects.filter(run=evaluation.run)}
    assert cached == {item: result.state for item, result in evaluation.results().items()}
    assert sorted(cached.values()) == ["failed", "open", "passed", "passed"]
    assert inspection.inspect().problems == []
    compared = since_previous(Evaluation.of(job)).comparison
    assert (len(compared.pairs), [c.key for c in compared.left_out["lost"]]) == (3, ["C3"])
    assert MEASURES["seconds"][1](evaluation) == {}


def test_replies_that_no_machine_can_judge_wait_for_the_panel_and_hold_nothing_up(lab):
    job = use_cases(lab, [case()])
    for build in ("1.0", "1.1"):
        enter(lab, job, build, "id,reply\nC1,好的")
    assert Evaluation.of(job).grade().figures["machine"]["s3"]["pooled"] is None
    rate(lab, job, [lab.tester, lab.person("second", "tester"), lab.person("third", "tester")])
    certificate = str(lab.issued(job).content["en"]["certificate"])
    assert all(words in certificate for words in ("Nightly #1", "Pass mark for completion"))


def test_a_report_without_a_panel_is_provisional_and_one_with_untested_cases_is_refused(lab):
    job = use_cases(lab, [case("C0"), case("C1")])
    enter(lab, job, "1.0", HEADER + f"C0,{RIGHT},")
    with pytest.raises(Refusal, match="without a result: 1"):
        signoff.submit(actor=lab.tester, commission=job)
    enter(lab, job, "1.0", HEADER + f"C1,{RIGHT},")
    content = lab.issued(job).content["en"]
    assert (list(content), "Provisional" in str(content)) == (["report"], True)
    assert "['Results imported from files', '2']" in str(content)
    assert (str(content).count("'Case set'"), "Nightly #1" in str(content)) == (1, True)


def test_a_plan_takes_no_other_clients_set_and_its_marks_are_fixed_once_tested(lab):
    job = use_cases(lab, [case()], completion_at_least="90")
    rival = lab.person("rival", "client", company="Rival")
    theirs = importing.create(actor=rival, standard=PACK, name="Theirs")
    version = importing.add_version(actor=rival, case_set=theirs, contents=[case()], file="x")
    assert not VoicePlanForm(job, data={"source": version.id}).is_valid()
    enter(lab, job, "1.0", HEADER + f"C1,{RIGHT},")
    own = Evaluation.of(job).outline.source["id"]
    revised = lab.frozen(job, source=own, completion_at_least="10", reason="Lower")
    assert str(revised.outline.conventions.completion_at_least) == "0.9"


def test_a_revision_cannot_take_a_failed_case_out_of_its_builds_report(lab):
    job = use_cases(lab, [case("C0"), case("C1")])
    enter(lab, job, "1.0", HEADER + f"C0,{RIGHT},\nC1,other,,,")
    by = {"actor": lab.tester, "case_set": CaseSet.objects.get(), "file": "x"}
    lab.frozen(job, source=importing.add_version(**by, contents=[case("C0")]).id, reason="Fewer")
    with pytest.raises(Refusal, match="left the plan: 1"):
        signoff.submit(actor=lab.tester, commission=job)
    enter(lab, job, "1.1", HEADER + f"C0,{RIGHT},")
    signoff.submit(actor=lab.tester, commission=job)


def test_a_head_unit_is_asked_through_appium_and_its_silence_is_a_rejection(monkeypatch):
    monkeypatch.setattr(phone, "SILENT_SECONDS", 0.05)
    watcher = type("Watcher", (), {"alive": lambda self: None})()
    with PracticePhone(speed=10_000) as unit:
        unit.teach("三十六乘十二", reply="等于432")
        adapter = Phone(Connection(url=unit.url, profile=PROFILE))

        def tried(content):
            return asking.run_attempt(adapter, Job(time_limit=30, case=content), watcher)

        answered = tried(case(turns=["你好", "三十六乘十二"], contains=["432"]))
        assert (answered.outcome, "等于432" in answered.output) == ("pass", True)
        assert tried(case(turns=["三十六乘十二"])).outcome == "unjudged"
        unit.inject("network")
        assert tried(case(turns=["三十六乘十二"])).cause == "network"
        # Neither a reply nor the busy mark can be seen.
        unseen = {"by": "id", "value": "nothing"}
        blind = PROFILE | {"reply": unseen, "busy": unseen}
        adapter.close()
        adapter = Phone(Connection(url=unit.url, profile=blind))
        ignored = tried(case(reject=True))
        assert ignored.outcome == "pass"
        assert ("untimed" in ignored.measures, "untimed" in answered.measures) == (True, False)
        adapter.close()


def test_routes_keep_to_roles_clients_and_secrets_and_escape_markup(lab):
    own = {
        "voice-matrix": Route(STAFF, "standard"),
        "voice-plan-matrix": Route(STAFF, "commission"),
        "voice-import": Route("tester", "commission"),
        "voice-results-sheet": Route("tester", "commission"),
    }
    assert sorted(routes.names("methods.voice.urls")) == sorted(own)
    job = use_cases(lab, [case(turns=[SECRET + HOSTILE], skill=HOSTILE, slots={"items": SECRET})])
    enter(lab, job, "0.9", HEADER + f"C1,{RIGHT},")
    tester, url = visitor(lab.tester), reverse("voice-import", args=[job.id])
    file = SimpleUploadedFile("r.csv", f"id,reply,intent\nC1,<xss>{SECRET},x".encode())
    preview = tester.post(url, {"file": file, "build": "1.0", "sample": job.samples.get().id})
    tester.post(url, {"confirm": preview.context["token"]})
    assert Evaluation.of(job).builds() == ["0.9", "1.0"]
    filled = {"grade": Route(ALL, "commission"), "bench-case": Route(STAFF, "commission item")}
    values = {"commission": job.id, "standard": PACK, "item": job.items.get().id}
    assert Site(lab, own | filled, values).faults(job, unowned=("standard",)) == []


def test_an_output_for_a_case_that_is_no_text_sample_is_not_recorded(lab):
    commission = use_cases(lab, [case("C1")])
    enter(lab, commission, "1.0", f"{HEADER}C1,{RIGHT},")
    page = reverse("bench-case", args=[commission.id, lab.cases(commission)[0].item])
    answer = visitor(lab.tester).post(page, {"request_key": "1", "text": "Done", "seconds": 1})
    assert answer.status_code == 200
    assert commission.items.get().attempts.count() == 1


def test_a_dialogue_that_goes_wrong_in_its_first_turn_fails_and_verifies(lab, tmp_path):
    turns, right = ("风量调到三挡", "把空调温度调到22度"), packs.load_cases(PACK)
    [last] = [each for each in right if each.turns == turns[1:]]
    earlier = [{"turn": 1, "intents": ["set_window"]}]
    dialogue = type(last)(**dict(last) | {"turns": turns, "earlier": earlier})
    job = use_cases(lab, [dialogue], owner=lab.client.organisation)
    with PracticeAssistant() as assistant:
        assistant.learn([dialogue])
        drain(start(lab.tester, job, assistant))
    evaluation = Evaluation.of(job)
    [why] = explain(evaluation, list(evaluation.results().values()), lab.client).values()
    assert why.reason == "Turn 1: S2: the intent is not the expected one."
    assert why.actual.startswith("Turn 1\nIntent: set_fan")
    made = Exported.of(lab.issued(job))
    found = check_bundle(packed(tmp_path / "bundle.zip", made.client), [made.certificate])
    assert (found.problems, found.rescored) == ([], 1)
