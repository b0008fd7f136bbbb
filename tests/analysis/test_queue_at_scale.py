from django.db import connection
from django.test.utils import CaptureQueriesContext

from analysis import board, standing
from labsite.work_queue import jobs_of
from tests.analysis.builds import freeze, items, run_build


def queue(person):
    with CaptureQueriesContext(connection) as queries:
        return [job.action for job in jobs_of(person)], len(queries)


def test_findings_on_more_commissions_take_no_more_queries(world):
    lab, seen = world.lab, []
    for _ in range(2):
        commission = freeze(lab, lab.accepted(), keys=("A0",))
        run = run_build(lab, commission, "1", fail=["A0"])
        failing = items(commission, "A0")
        board.raise_defect(actor=lab.tester, run=run, items=failing, title="T", owner=lab.client)
        queue(lab.client)
        seen.append(queue(lab.client))
    assert [len(actions) for actions, _count in seen] == [1, 2]
    assert seen[0][1] == seen[1][1]


def test_findings_are_first_counted_together_and_each_on_its_own_cases(world):
    lab, queries = world.lab, []
    for broken, mended in (("A0", "A1"), ("A1", "A0")):
        commission = freeze(lab, lab.accepted(), keys=("A0", "A1", "A2"))
        run = run_build(lab, commission, "1", fail=["A"])
        for cases in ([broken, "A2"], [mended]):
            failing = items(commission, *cases)
            board.raise_defect(
                actor=lab.tester, run=run, items=failing, title="T", owner=lab.client
            )
        run_build(lab, commission, "2", fail=[broken], lost=["A2"])
        standing._kept.clear()
        queries.append(queue(lab.client)[1])
    assert queries[0] == queries[1]
    counts = [[build[1:4] for build in each.builds] for each in standing.waiting_for(lab.client)]
    assert counts == [[(0, 2, 0), (0, 1, 1)]] * 2


def test_a_testers_next_step_reads_no_plan_that_was_never_revised(world):
    lab, before = world.lab, queue(world.lab.tester)[1]
    freeze(lab, lab.accepted())
    assert queue(lab.tester) == (["Start an automatic run"] * 2, before)


def test_a_case_that_left_the_plan_holds_up_no_report(world):
    lab = world.lab
    assert queue(lab.tester)[0] == ["Start an automatic run"]
    freeze(lab, world.commission, keys=("A0", "C0"))
    assert queue(lab.tester)[0] == ["Go to the bench"]
    freeze(lab, world.commission, keys=("A0",))
    assert queue(lab.tester)[0] == ["Submit for review"]
