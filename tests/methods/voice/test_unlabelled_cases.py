"""Cases without a skill or a semantic label count in the rates."""

from types import SimpleNamespace

import pytest
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from methods.voice.rules.grader import headline
from methods.voice.rules.sheets import sheets_of
from reports.verification.bundles import check_bundle
from scoring.graders import grader_named
from scoring.history import Evaluation
from tests.lab import SmallLab
from tests.methods.voice.cabin import PACK, case, enter, use_cases
from tests.methods.voice.test_voice_commission import rate
from tests.reports.packed import Exported, packed
from tests.routes import visitor

NONE = {"skill": "unlabelled", "semantic": "unlabelled"}
RESULTS = "id,intent,slots,action\n" + "".join(
    f"C{n},{'set_fan' if n < 3 else 'other'},level=3,hvac\n" for n in range(4)
)


@pytest.fixture
def lab(db, monkeypatch):
    monkeypatch.setattr("evaluations.library.install_packs", lambda name: None)
    return SmallLab(PACK)


def rates(job, grader, source="machine"):
    now = Evaluation.of(job)
    found = grader_named(grader)(now.standard, now.outline, now.observe()).figures[source]["s3"]
    return [found[name] for name in ("passed", "cases", "pooled", "mean")]


def test_a_set_without_labels_gets_its_pooled_rate_and_a_certificate(lab, tmp_path):
    job = use_cases(lab, [case(f"C{n}", **NONE) for n in range(4)])
    enter(lab, job, "1.0", RESULTS)
    page = visitor(lab.tester).get(reverse("grade", args=[job.id])).text
    assert ("75.00%</b>Completion rate · Pooled" in page, "could not judge" in page) == (
        True,
        False,
    )
    assert rates(job, "voice-2") == [3, 4, "0.7500", None]
    assert rates(job, "voice-1") == [0, 0, None, None]

    rate(lab, job, [lab.tester, lab.person("second", "tester"), lab.person("third", "tester")])
    assert (
        rates(job, "voice-1", "rated") == rates(job, "voice-2", "rated") == [4, 4, "1.0000", None]
    )
    made = Exported.of(lab.issued(job))
    found = check_bundle(packed(tmp_path / "bundle.zip", made.client), [made.certificate])
    assert (found.problems, found.manifest["grader"], found.regraded["level"]) == ([], "voice-2", 1)


def test_an_unlabelled_failure_among_labelled_passes_lowers_the_rates(lab):
    job = use_cases(lab, [*(case(f"C{n}") for n in range(3)), case("C3", **NONE)])
    enter(lab, job, "1.0", RESULTS)
    assert rates(job, "voice-2") == [3, 4, "0.7500", "0.5000"]
    assert rates(job, "voice-1") == [3, 3, "1.0000", "1.0000"]
    assert "Unlabelled" in visitor(lab.tester).get(reverse("grade", args=[job.id])).text


LABELS = st.sampled_from(["unlabelled", "a/one", "a/two", "b/one"])


@settings(derandomize=True, database=None)
@given(st.lists(st.tuples(LABELS, LABELS, st.booleans()), min_size=1, max_size=8))
def test_every_case_counts_whatever_its_labels(rows):
    scored = [
        (SimpleNamespace(labels={"skill": skill, "semantic": semantic}, kind=""), (passed,) * 3)
        for skill, semantic, passed in rows
    ]
    figures, passes = sheets_of(scored, True)["s3"].figures(), sum(row[2] for row in rows)
    assert (figures["passed"], figures["cases"]) == (passes, len(rows))
    assert (headline(figures) == 1, headline(figures) == 0) == (passes == len(rows), passes == 0)
    if all("unlabelled" not in row for row in rows):
        assert figures == sheets_of(scored, False)["s3"].figures()
