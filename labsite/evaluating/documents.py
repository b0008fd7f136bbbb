"""The result as a file: one page that needs nothing else, or JUnit XML."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from django.template import Context, Engine
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from labsite import junit_xml
from labsite.evaluating import report
from labsite.evaluating.report import Report
from labsite.evaluating.results import Build, Sample, TestedCase
from web.tags import say

_TONES = {True: "good", False: "bad", None: "warn"}


def html(found: Report) -> bytes:
    standard = found.evaluator.standard
    engine = Engine(dirs=[str(Path(__file__).parent)], builtins=["django.templatetags.i18n"])
    context = {
        "language": get_language(),
        "title": say(standard.title),
        "time": f"{datetime.now().astimezone():%Y-%m-%d %H:%M %z}",
        "report": found,
        "comparisons": [
            {
                "title": report.compared(build, comparison),
                "causes": report.causes(comparison),
                "remarks": list(report.remarks(comparison)),
                "regressions": [case.case.key for case in comparison.regressions],
            }
            for build in found.builds
            if (comparison := build.comparison)
        ],
        "cases": sorted(_rows(found), key=lambda row: row["rank"]),
    }
    page = engine.get_template("page.html").render(Context(context, use_l10n=False))
    return page.encode(errors="replace")


def _rows(found: Report) -> Iterator[dict[str, Any]]:
    evaluator = found.evaluator
    states = {True: _("Passed"), False: _("Failed"), None: _("Undetermined")}
    regressed = [
        {case.case.key for case in build.comparison.regressions} if build.comparison else set()
        for build in found.builds
    ]

    def answer(sample: Sample) -> dict[str, Any]:
        attempt, verdict = sample.attempt, sample.verdict
        return {
            "tone": _TONES[verdict.passed],
            "state": states[verdict.passed],
            "reason": verdict.reason,
            "actual": evaluator.explaining.actual(attempt.output) if attempt.output else "",
            "detail": attempt.detail,
        }

    for alike in zip(*(build.cases for build in found.builds), strict=True):
        case, verdicts = alike[0].case, {each.passed for each in alike}
        given, expected = evaluator.case_text(case)
        worse = [case.key in keys for keys in regressed]
        yield {
            "id": case.key,
            "input": given,
            "expected": expected,
            "worse": any(worse),
            "passed": verdicts == {True},
            "rank": (not any(worse), False not in verdicts, None not in verdicts),
            "builds": [
                {"worse": fell, "answers": list(map(answer, each.samples))}
                for fell, each in zip(worse, alike, strict=True)
            ],
        }


def junit(found: Report) -> bytes:
    standard = found.evaluator.standard
    suites = [
        junit_xml.Suite(
            report.marked(build),
            {
                "standard": standard.id,
                "build": build.name,
                "simulated": str(build.simulated).lower(),
                "notice": found.notice,
            },
            [_test(found, build, case) for case in build.cases],
        )
        for build in found.builds
    ]
    return junit_xml.write(f"gradelab eval {standard.id}", suites)


def _test(found: Report, build: Build, case: TestedCase) -> junit_xml.Test:
    attempt = case.deciding.attempt
    test = junit_xml.Test(build.name, case.case.key, "", case.reason, seconds=attempt.seconds)
    if case.passed is None:
        test.mark = "error" if any(sample.is_missing for sample in case.samples) else "skipped"
    elif not case.passed:
        test.mark, test.title, test.output = "failure", attempt.detail, attempt.output
        test.input, test.expected = found.evaluator.case_text(case.case)
        test.actual = found.evaluator.explaining.actual(attempt.output)
    return test
