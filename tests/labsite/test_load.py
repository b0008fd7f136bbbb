"""What the load benchmark relies on."""

from django.urls import reverse

from benchmarks.load import compare, stored_verdicts
from benchmarks.load_tester import Verdict


def test_the_benchmark_notices_a_lost_a_changed_and_a_doubled_verdict(lab):
    commission = lab.on_bench()
    case = next(c for c in lab.cases(commission) if c.side == "on-device" and not c.sample_task)
    sent = Verdict(case.item, "tester", "fail", "slow")

    def misses(*acknowledged):
        return list(compare(acknowledged, stored_verdicts([case.item])).values())

    assert misses(sent) == [1, 0]
    lab.attempt(commission, case, "fail", note="slow")
    assert misses(sent) == [0, 0]
    assert misses(sent._replace(outcome="pass")) == [1, 1]
    lab.attempt(commission, case, "fail", note="slow")
    assert misses(sent) == [0, 1]


def test_a_script_that_asks_for_a_receipt_is_told_where_the_form_leads(lab, client):
    commission = lab.on_bench()
    item = lab.cases(commission)[0].item
    client.force_login(lab.tester)
    start = reverse("attempt-start", args=[commission.id, item])
    asked = client.post(start, {"request_key": "a"}, headers={"GradeLab-Receipt": "1"})
    plain = client.post(start, {"request_key": "a"})
    assert (asked.status_code, plain.status_code) == (204, 302)
    assert (
        asked["Location"] == plain["Location"] == reverse("bench-case", args=[commission.id, item])
    )
