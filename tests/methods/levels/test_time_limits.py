"""GB/Z 177.3, A.1.1: five minutes, unless the report says otherwise."""

import json

from evaluations import library, packs

STANDARD = "gbz-177.3"
# Their clock runs while a battery charges or drains, or the tester copies, installs or walks.
SLOW = {"AA-01", "AA-02", "AA-03", "AA-04", "SC-07", "SC-08", "SC-09", "SC-10", "SC-11", "SC-22"}


def limits(cases):
    return {case.key: case.time_limit for case in cases if case.time_limit != 300}


def test_shipped_cases_have_five_minutes_unless_they_wait_for_something_else():
    unusual = limits(packs.load_cases(STANDARD))
    assert (set(unusual), min(unusual.values()) > 300) == (SLOW, True)


def test_an_upgrade_gives_new_plans_five_minutes_and_keeps_frozen_ones_and_edits(lab, monkeypatch):
    earlier = {c.key: c.model_copy(update={"time_limit": 60}) for c in packs.load_cases(STANDARD)}
    with monkeypatch.context() as release:
        release.setattr(packs, "load_cases", lambda _name: list(earlier.values()))
        library.install_packs(STANDARD)
    frozen = lab.planned()
    edited = earlier["SC-02"].model_copy(update={"time_limit": 45})
    library.save_cases(actor=lab.tester, standard=STANDARD, contents=[edited])
    library.install_packs(STANDARD)
    assert {case.time_limit for case in lab.cases(frozen)} == {60}
    unusual = limits(lab.cases(lab.planned()))
    assert {key: unusual[key] for key in unusual.keys() - SLOW} == {"SC-02": 45}


def test_the_report_prints_every_other_limit_as_a_deviation(lab):
    job = lab.on_bench()
    lab.finish(job)
    report, unusual = lab.issued(job).content["en"]["report"], limits(lab.cases(job))
    assert f"other than 5 minutes: {len(unusual)}." in report["conclusion"]
    [printed] = [json.dumps(s) for s in report["sections"] if s["title"] == "Time limits"]
    assert "Deviation from A.1.1" in printed
    assert all(key in printed and str(limit) in printed for key, limit in unusual.items())
