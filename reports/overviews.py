"""What the review and signing pages show of a report. A worker prepares a large one's."""

from typing import Any

from reports import inputs
from reports.attention import TOPICS, Attention
from reports.content import changes
from reports.models import Amendment, Report
from reports.verification import layout
from scoring.graders.grade import Grade
from scoring.history import Evaluation


def keep(report: Report, evaluation: Evaluation, grade: Grade, position: int) -> None:
    """`position` is the chain's, from before the grade was computed."""
    counts = {topic.name: topic.count for topic in Attention(evaluation, grade).topics()}
    kept = {"position": position, "grade": layout.grade_summary(grade), "topics": counts}
    Report.objects.filter(id=report.id).update(overview=kept)


def of(report: Report, evaluation: Evaluation, amendment: Amendment | None) -> dict[str, Any]:
    """The `digest`, `grade`, `topics`, and what is `changed` by the amendment.

    A `brief` grade has only its outcome and figures.
    """
    kept = report.overview
    if kept and not (amendment or inputs.added_since(report.commission, kept["position"])):
        summary = kept["grade"]
        topics = [
            {"name": name, "title": title, "rule": rule, "count": kept["topics"].get(name, 0)}
            for name, (title, rule) in TOPICS.items()
        ]
        grade = Grade(summary["level"], {}, {}, summary.get("figures", {}))
        return {"digest": report.inputs, "grade": grade, "topics": topics, "brief": True}
    # The digest first: whatever changes after it then fails the signature.
    digest, grade = inputs.digest(evaluation, report.narrowed), evaluation.grade()
    return {
        "digest": digest,
        "grade": grade,
        "topics": Attention(evaluation, grade).topics(),
        "changed": list(changes.lines(amendment, report, evaluation, grade)) if amendment else [],
    }
