"""Further columns, intents and slots as dimensions."""

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import translation

from analysis.builds import Build
from analysis.dimensions import Dimensions
from analysis.rootcause import ALGORITHMS, Changes
from analysis.summary import since_previous
from benchmarks.rootcause import trial, with_further
from evaluations import library
from evaluations.case_sets import views
from evaluations.models import CaseVersion, Release
from evaluations.packs import load_cases, load_standard, names
from labsite.api.results import _described
from labsite.comparison_section import since_previous_section
from scoring.history import Evaluation
from tests.analysis.builds import CASES, PACK, freeze, run_build, voice_lab
from tests.evaluations.set_files import read_set
from tests.labsite.api.caller import Caller


def test_666_regressions_on_one_slot_value_are_no_noise():
    given = with_further(trial(10_000, 0, faulty=False), 0)
    broken = [row for row, passed in enumerate(given.before) if passed][::13][:666]
    for row in broken:
        given.after[row], given.further[row]["slot:zone"] = False, "副驾"
    assert Changes(given.before, given.after, given.dimensions).causes() == []
    [cause] = given.changes().causes()
    assert (cause.where, cause.newly_failing) == ({"slot:zone": "副驾"}, 666)


def test_many_values_and_free_text_raise_no_alarm():
    noise = (with_further(trial(1000, seed, faulty=False), seed) for seed in range(20))
    assert not any(each.changes().causes() for each in noise)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_lack_of_a_value_is_no_cause(algorithm):
    further = [{"slot:zone": "rear"}] * 50 + [{}] * 50
    changes = Changes([True] * 100, [True] * 50 + [False] * 50, {}, further=further)
    assert changes.causes(algorithm, even_for_noise=True) == []


def test_a_label_is_named_before_an_intent_of_the_same_cases():
    skills = [f"s{row % 20}" for row in range(200)]
    further = [{"intent": "go"} if skill == "s0" else {} for skill in skills]
    changes = Changes([True] * 200, [s != "s0" for s in skills], {"skill": skills}, further=further)
    assert [cause.where for cause in changes.causes()] == [{"skill": "s0"}]


def test_further_columns_are_read_whatever_they_hold():
    text = (
        "id,utterance,intent,车型,备注,备注\na,开窗,open,SUV,#N/A,x\nb,关窗,close,,,\n,,,,a note,\n"
    )
    (first, second), _problems = read_set(load_standard(PACK), text.encode(), "cases.csv")
    assert first.columns == {"车型": "SUV", "备注 (2)": "x"}
    assert first.further_dimensions()["column:车型"] == "SUV"
    assert "columns" not in second.model_dump()
    assert "SUV" not in str(first.facts())


def test_a_teams_own_skill_is_shown_under_its_groups_name():
    standard, text = load_standard(PACK), "话术,意图,一级技能,二级技能\n回家,go,导航,常去地点\n"
    [case], _problems = read_set(standard, text.encode(), "cases.csv")
    with translation.override("zh-hans"):
        assert Dimensions(standard).word("skill", case.skill) == "导航/常去地点"


@pytest.mark.parametrize("name", names())
def test_further_columns_survive_an_export(name, db):
    standard, plain = load_standard(name), next(c for c in load_cases(name) if not c.materials)
    case = plain.model_copy(update={"columns": {"车型": "=SUV", "Accent": "001"}})
    [again], _problems = read_set(standard, views._workbook(standard, [case]), "cases.xlsx")
    assert again.columns == case.columns


def test_a_client_sees_them_only_for_the_cases_that_it_may_read(db):
    lab = voice_lab()
    cases = [
        CASES[f"{'ABC'[n % 3]}0"].model_copy(
            update={
                "key": f"{'Z' if n < 12 else 'Y'}{n}",
                "slots": {"zone": "hidden-zone" if n < 12 else "front"},
                "columns": {"车型": f"hidden-model-{n % 2}"},
            }
        )
        for n in range(36)
    ]
    library.save_cases(actor=lab.tester, standard=PACK, contents=cases)
    job = freeze(lab, lab.accepted(), [case.key for case in cases])
    run_build(lab, job, "1")
    run = run_build(lab, job, "2", fail=["Z"])

    def shown(person, page, **query):
        browser = Client()
        browser.force_login(person)
        return browser.get(reverse(page, args=[job.id]), query).content.decode()

    zone = {"f-slot:zone": "hidden-zone"}
    pages = [
        ("analysis-causes", {}),
        ("analysis", {"rows": "column:车型", "chart": "table"}),
        ("analysis-cases", {}),
        ("grade", {}),
    ]
    for page, query in pages:
        assert "hidden-" in shown(lab.tester, page, **query)
        assert "hidden-" not in shown(lab.client, page, **query)
    assert "Y12" not in shown(lab.tester, "analysis-cases", **zone)
    assert "Y12" in shown(lab.client, "analysis-cases", **zone)
    assert "Slot zone" not in shown(lab.tester, "defect-new", **zone)
    path, where = f"runs/{run.id}/cases", "slot:zone=hidden-zone"
    listed = Caller(lab.tester).rows(path, where=where)
    assert (len(listed), listed[0]["dimensions"]["intent"]) == (12, "do")
    assert Caller(lab.client).rows(path, where=where) == []
    assert "hidden-" not in str(Caller(lab.client).rows(path))
    evaluation = Evaluation.of(job)
    assert "hidden-" not in str(since_previous_section(evaluation))
    [cause] = _described(since_previous(evaluation, for_lab=True).comparison)["causes"]
    assert cause["where"] == {"slot:zone": "hidden-zone"}

    for version in CaseVersion.objects.filter(case__key__startswith="Z"):
        by = {"client": job.client, "commission": job, "actor": lab.tester}
        Release.objects.bulk_create([Release(version=version, **by)])
    assert len(Build.of(run, lab.client).further.readable) == 12
    assert since_previous(evaluation).causes == []
