"""Unsigned working copies, as PDFs: one task, one build, or two builds compared."""

from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Lab
from analysis.builds import Build
from analysis.comparison import compare
from analysis.summary import Summary
from common import canonical
from evaluations.labels import case_name
from methods.coding import labels, report
from methods.coding.findings import Findings
from methods.coding.services import marking
from reports import pdf
from reports.content import letterhead
from reports.content.blocks import Block, facts, paragraph, section, subheading, table
from scoring.history import Evaluation
from scoring.labels import STATES
from web.tags import say

_MOST_CHANGES = 100


def findings_of(evaluation: Evaluation) -> Findings:
    return Findings(
        marking.standard_of(evaluation),
        marking.conventions_of(evaluation),
        marking.grade_of(evaluation),
    )


def of_task(evaluation: Evaluation, findings: Findings, task: str) -> bytes:
    status, (measured, limit) = findings.grade.requirements[task].status, findings.measured(task)
    cover = {
        "title": _("Task report"),
        "level_label": findings.title(task),
        "level": str(STATES[status]),
        "reached": status == "met",
        "conclusion": f"{say(evaluation.standard.by_id[task].text)}\n{measured} ({limit})",
    }
    return _paper(
        evaluation, evaluation.started().build, cover, [findings.section(task, failures=True)]
    )


def of_build(evaluation: Evaluation, findings: Findings) -> bytes:
    cover = _cover(_("Version report"), findings)
    return _paper(evaluation, evaluation.started().build, cover, report.sections(findings))


def of_two_builds(before: Build, after: Build) -> bytes:
    old, new = findings_of(before.evaluation), findings_of(after.evaluation)
    builds = [before.run.build, after.run.build]
    scores = Summary(compare(before, after, "score"))
    verdicts = Summary(compare(before, after))
    changes = [block for each in (scores, verdicts) for block in _changes(each)]
    cover = {
        **_cover(_("Two versions compared"), new),
        "level": " → ".join(labels.number(side.score) for side in (old, new)),
    }
    sections = [
        section(_("Score and tasks"), *_side_by_side(builds, old, new)),
        section(_("Answer by answer"), *changes),
    ]
    return _paper(after.evaluation, " → ".join(builds), cover, sections)


def _side_by_side(builds: list[str], old: Findings, new: Findings) -> list[Block | None]:
    def task(side: Findings, name: str) -> str | None:
        result = side.grade.requirements.get(name)
        return f"{side.measured(name)[0]}\n{STATES[result.status]}" if result else None

    sides, heads = (old, new), [(build, 3) for build in builds]
    tasks = dict.fromkeys([*old.grade.figures, *new.grade.figures])
    scenarios = [side.grade.figures["accuracy"]["scenarios"] for side in sides]
    losses = [dict(side.losses()) for side in sides]
    return [
        table(
            [(_("Task"), 2), *heads], ([new.title(t), task(old, t), task(new, t)] for t in tasks)
        ),
        table(
            [(_("Scenario"), 2), *heads],
            (
                [say(rubric.title), *(labels.number(s.get(id, {}).get("score")) for s in scenarios)]
                for id, rubric in new.standard.rubrics.items()
                if any(id in scored for scored in scenarios)
            ),
        ),
        table(
            [(_("Points lost"), 2), *heads],
            (
                [why, *(labels.number(lost.get(why), 3) for lost in losses)]
                for why in {**losses[1], **losses[0]}
            ),
        ),
    ]


def _changes(summary: Summary) -> list[Block | None]:
    found = summary.comparison
    counts = [(label, str(count)) for _name, label, count in summary.moved]
    counts += [(_("Left out: %s") % label, str(count)) for _gap, label, count in summary.left_out]
    causes = [[cause.name, cause.share, cause.rates] for cause in summary.causes]
    fell = [
        [
            case_name(found.after.evaluation.standard, pair.case),
            say(pair.case.title),
            f"{pair.before:.2f} → {pair.after:.2f}",
        ]
        for pair in ([] if found.pass_or_fail else found.fell[:_MOST_CHANGES])
    ]
    return [
        subheading(summary.measure),
        facts((_("Mean of %d answers") % len(found.pairs), " → ".join(summary.means)), *counts),
        paragraph(summary.test),
        table([(_("Cause"), 3), (_("Share"), 1), (_("Pass rate"), 2)], causes),
        table([(_("Largest falls"), 2), (_("Title"), 3), (_("Score"), 2)], fell),
    ]


def _cover(title: str, findings: Findings) -> dict[str, Any]:
    return {
        "title": title,
        "level_label": _("Score of the build"),
        "level": report.headline(findings),
        "reached": bool(findings.grade.outcome),
        "conclusion": " ".join(report.conclusion(findings)),
    }


def _paper(
    evaluation: Evaluation, build: str, cover: dict[str, Any], sections: list[Block]
) -> bytes:
    lab, commission, now = Lab.current(), evaluation.commission, timezone.now()
    own = commission.is_self_service and _("The client's own test: no report and no certificate.")
    if own:
        cover = {**cover, "conclusion": f"{cover['conclusion']}\n{own}"}
    warnings = [
        commission.simulated and _("Simulated device."),
        own,
        _("Working copy: not reviewed or signed."),
    ]
    particulars = facts(
        (_("Product"), commission.product),
        (_("Client"), commission.client),
        (_("Software build"), build),
        (_("Standard"), evaluation.standard.designation),
        (_("Date"), timezone.localdate(now).isoformat()),
    )
    plan = facts(
        *evaluation.method.planning.plan_form.facts(evaluation.standard, evaluation.outline)
    )
    content = {
        **cover,
        **letterhead.of(lab, *warnings),
        "number": commission.number,
        "facts": particulars["rows"],
        "signatures": [],
        "statements": [_("The results apply only to the samples and the software build tested.")],
        "contents": _("Contents"),
        "end": _("End of report"),
        "sections": [*sections, section(_("Plan"), plan)],
    }
    return pdf.render("report", canonical.plain(content), now)
