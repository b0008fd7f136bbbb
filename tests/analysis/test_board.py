import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from analysis import board
from analysis.models import Defect
from analysis.standing import standing
from common.errors import Refusal
from evaluations.models import Retest
from labsite.work_queue import jobs_of
from tests.analysis.builds import freeze, items, run_build
from tests.routes import visitor


def raised(world, *cases, **fields):
    fields = {"actor": world.lab.tester, "owner": world.lab.client, "title": "Broken", **fields}
    return board.raise_defect(run=world.second, items=items(world.commission, *cases), **fields)


def queued(user):
    return [job.action for job in jobs_of(user) if "/board/" in job.url]


def test_later_builds_show_a_finding_fixed_and_back(world):
    lab, defect = world.lab, raised(world, "A0", "A1")
    freeze(lab, world.commission, keys=("A0", "A1"))

    def after(build, **results):
        run_build(lab, world.commission, build, **results)
        return standing(defect).state, queued(lab.client)

    assert after("3", fail=["A1"]) == ("open", ["See to finding #1: To be fixed"])
    assert after("4", lost=["A1"])[0] == "open"
    assert after("5") == ("fixed", [])
    assert after("6", lost=["A"]) == ("fixed", [])
    assert after("7", fail=["A0"]) == ("back", ["See to finding #1: Back again"])
    board.change_defect(actor=lab.client, defect=defect, state="working")
    assert after("8", fail=["A0"])[0] == "working"
    board.change_defect(actor=lab.client, defect=defect, state="resolved")
    assert queued(lab.client) == []
    assert after("9", fail=["A0"])[0] == "not-fixed"
    board.change_defect(actor=lab.client, defect=defect, state="closed")
    assert after("10", fail=["A0"]) == ("closed", [])
    assert after("11") == ("closed", [])
    assert after("12", fail=["A1"])[0] == "back"
    assert queued(lab.tester) == []


@pytest.mark.parametrize("measure", ["pass-rate", "quick"])
def test_a_finding_follows_its_commission_into_a_retest(world, measure):
    lab, defect = world.lab, raised(world, "A0", measure=measure)
    assert standing(defect).state == "open"
    later = freeze(lab, lab.accepted(), keys=("A0",))
    Retest.objects.create(commission=later, earlier=world.commission, failed=[], actor=lab.client)
    run_build(lab, later, "3")
    assert standing(defect).state == "fixed"
    assert visitor(lab.client).get(defect.get_absolute_url()).status_code == 200
    compared = visitor(lab.client).get(reverse("analysis-compare", args=[later.id]))
    assert compared.context["summary"].comparison.before.run == world.second


def test_a_finding_takes_a_lists_failing_cases_or_the_ticked_ones(world):
    address, browser = reverse("defect-new", args=[world.commission.id]), visitor(world.lab.tester)
    form = {"title": "T", "severity": "critical", "owner": world.lab.tester.id}
    ticked = "&".join(f"item={item}" for item in items(world.commission, "A3", "B1", "B2"))
    for query in (f"before={world.first.id}&show=fell&f-level=L1", ticked, "show=passed"):
        browser.post(f"{address}?{query}", form)
    found = [[key for key, _variant in defect.cases] for defect in Defect.objects.all()]
    assert found == [["A0", "A2", "A4", "A6"], ["A3", "B1"]]


def test_a_finding_needs_failing_cases_and_an_owner_who_can_see_it(world):
    lab = world.lab
    stranger = lab.person("stranger", "client", company="Other")
    for cases in (["A0", "B2"], ["C0"], ["none"]):
        with pytest.raises(Refusal, match="cases that fail"):
            raised(world, *cases)
    with pytest.raises(Refusal, match="cases that fail"):
        raised(world, "B2", measure="slow")
    with pytest.raises(Refusal, match="Choose an owner"):
        raised(world, "A0", owner=stranger)
    with pytest.raises(PermissionDenied):
        raised(world, "A0", actor=stranger)
    with pytest.raises(PermissionDenied):
        board.change_defect(
            actor=lab.client, defect=raised(world, "A0", owner=lab.tester), title="X"
        )


def test_every_change_is_audited_and_a_silent_one_is_found(world):
    lab, defect = world.lab, raised(world, "A")
    form = {"title": "Broken", "severity": "minor", "owner": lab.tester.id, "state": "working"}
    visitor(lab.client).post(reverse("defect-edit", args=[defect.id]), {**form, "note": "Yours"})
    first, second = board.history(defect)
    assert (first.actor, second.actor, second.details["note"]) == (lab.tester, lab.client, "Yours")
    assert second.details["fields"].keys() == {"severity", "owner_id", "state", "state_since"}
    assert (queued(lab.client), queued(lab.tester)) == ([], ["See to finding #1: Being fixed"])
    assert "Yours" in visitor(lab.tester).get(reverse("timeline", args=[world.commission.id])).text
    assert list(board.altered_rows()) == []
    Defect.objects.update(state="closed")
    assert ["state" in str(problem) for problem in board.altered_rows()] == [True]
