"""The result on standard output: tables, or JSON."""

from collections import Counter
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext as _

from common.grouping import grouped
from common.storable import shortened
from labsite.commands import files
from labsite.evaluating import report
from labsite.evaluating.report import Report
from labsite.evaluating.results import Build, Sample, TestedCase
from web.tags import colon, some

if TYPE_CHECKING:
    from labsite.evaluating.baseline import Comparison

_REASONS_SHOWN, _IDS_SHOWN, _LONGEST_REASON = 5, 5, 400
_REGRESSIONS_SHOWN = 50


def echo_tables(found: Report) -> None:
    for build in found.builds:
        _echo_reasons(build, _("Failed"), build.having(False))
        _echo_reasons(build, _("Undetermined"), build.having(None))
        if comparison := build.comparison:
            lines = [report.compared(build, comparison), *report.remarks(comparison)]
            if ids := [case.case.key for case in comparison.regressions]:
                lines.insert(1, _("Newly failing") + colon() + some(ids, _REGRESSIONS_SHOWN))
            files.echo_notes([*lines, ""])
            if table := report.causes(comparison):
                files.echo_table(table[1:], table[0])
    files.echo_table(found.side_by_side(), list(map(files.printable, ["", *found.headings])))
    files.echo_notes([*found.notes, found.notice])


def _echo_reasons(build: Build, label: str, cases: list[TestedCase]) -> None:
    if not cases:
        return
    alike = grouped(cases, lambda case: case.reason)
    commonest = Counter(case.reason for case in cases).most_common(_REASONS_SHOWN)
    lines = [f"{build.name} · {label}{colon()}{len(cases)}"]
    for reason, count in commonest:
        ids = some((case.case.key for case in alike[reason]), _IDS_SHOWN)
        lines.append(f"  {count} × {shortened(reason, _LONGEST_REASON)} ({ids})")
    files.echo_notes([*lines, *["  …"] * (len(alike) > _REASONS_SHOWN), ""])


def echo_json(found: Report) -> None:
    files.echo_json(
        {
            "standard": found.evaluator.standard.id,
            "notice": found.notice,
            "notes": found.notes,
            "builds": [_build(build) for build in found.builds],
        }
    )


def _build(build: Build) -> dict[str, Any]:
    return {
        "name": build.name,
        "simulated": build.simulated,
        "pass_rate": build.pass_rate,
        "passed": len(build.having(True)),
        "failed": len(build.having(False)),
        "undecided": len(build.having(None)),
        "figures": build.figures,
        "baseline": build.comparison and _comparison(build.comparison),
        "cases": [
            {
                "id": case.case.key,
                "passed": case.passed,
                "reason": case.reason,
                "digest": case.outline.digest,
                "samples": [_sample(sample) for sample in case.samples],
            }
            for case in build.cases
        ],
    }


def _sample(sample: Sample) -> dict[str, Any]:
    attempt = sample.attempt
    return {
        "passed": sample.verdict.passed,
        "reason": sample.verdict.reason,
        "scores": sample.verdict.scores,
        "seconds": attempt.seconds,
        "output": None if attempt.is_lost and not attempt.output else attempt.output,
        "detail": attempt.detail,
    }


def _comparison(comparison: "Comparison") -> dict[str, Any]:
    reasons = ("only_before", "only_after", "changed", "no_result")
    return {
        "name": comparison.name,
        "compared": comparison.compared,
        "regressions": [case.case.key for case in comparison.regressions],
        "fixed": [case.case.key for case in comparison.fixed],
        "causes": [asdict(cause) for cause in comparison.causes],
        "p": comparison.p,
        "left_out": {why: comparison.left_out[why] for why in reasons},
    }
