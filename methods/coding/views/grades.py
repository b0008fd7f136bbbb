"""A build's score with its reasons, and its working papers."""

from html import escape

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext as _

from analysis.builds import Build, builds_of
from analysis.summary import since_previous
from audit import files
from methods.coding import labels, papers, report
from methods.coding.findings import Findings
from scoring.history import Evaluation
from scoring.views import lookups
from web.pages import Figure, viewer

_MOST_BARS = 7


def evaluation_or_404(request: HttpRequest, id: object) -> Evaluation:
    """On the build that the query names, or else the latest."""
    return on_chosen_build(request, lookups.evaluation(request, id, "coding"))


def on_chosen_build(request: HttpRequest, evaluation: Evaluation) -> Evaluation:
    return (
        _build(request, evaluation, "build").evaluation if request.GET.get("build") else evaluation
    )


def grade(request: HttpRequest, latest: Evaluation) -> HttpResponse:
    evaluation = on_chosen_build(request, latest)
    findings = papers.findings_of(evaluation)
    answers, builds = findings.grade.answers.values(), builds_of(evaluation.commission)
    accuracy = findings.grade.figures["accuracy"]
    context = {
        **evaluation.context,
        "is_latest": evaluation.run == latest.run,
        "findings": findings,
        "accuracy": accuracy,
        "interval": labels.interval(accuracy),
        "formula": labels.formula(findings.conventions),
        "conclusion": " ".join(report.conclusion(findings)),
        "missed": any(r.status == "not met" for r in findings.grade.requirements.values()),
        "unmarked": sum(answer.waits_for_marks for answer in answers),
        "sections": {task: findings.section(task) for task in findings.grade.figures},
        "chart": _losses(findings),
        "builds": builds,
        "others": [run for run in reversed(builds) if run != evaluation.run],
        "summary": since_previous(evaluation, "score", for_lab=viewer(request).in_lab),
    }
    return render(request, "coding/grade.html", context)


def paper(request: HttpRequest, id: str) -> HttpResponseBase:
    """Of the `task`, against the build `before`, or else of the whole build."""
    evaluation = evaluation_or_404(request, id)
    if evaluation.run is None:
        raise Http404
    if request.GET.get("before"):
        before = _build(request, evaluation, "before")
        name, content = "compared", papers.of_two_builds(before, Build.of(evaluation.run))
    elif name := request.GET.get("task", ""):
        findings = papers.findings_of(evaluation)
        if name not in findings.grade.figures:
            raise Http404
        content = papers.of_task(evaluation, findings, name)
    else:
        name, content = "version", papers.of_build(evaluation, papers.findings_of(evaluation))
    return files.download(request, content, f"{evaluation.commission.number}-{name}.pdf")


def _build(request: HttpRequest, evaluation: Evaluation, parameter: str) -> Build:
    """Any run names its build, so a link holds when the build is run again."""
    for run in evaluation.commission.runs.all():
        if str(run.id) == request.GET[parameter]:
            return Build.of(run)
    raise Http404


def _losses(findings: Findings) -> Figure | None:
    if not (losses := findings.losses()):
        return None
    if rest := losses[_MOST_BARS:]:
        losses[_MOST_BARS:] = [(_("Other reasons"), sum((p for _why, p in rest[1:]), rest[0][1]))]
    bars = {
        "type": "bar",
        "orientation": "h",
        # Plotly reads its labels as HTML.
        "y": [f"{escape(why)} " for why, _points in losses],
        "x": [float(points) for _why, points in losses],
        "texttemplate": "%{x:.2f}",
        "textangle": 0,
        "marker": {"color": "#2b6cb0"},
    }
    layout = {"yaxis": {"autorange": "reversed"}, "xaxis": {"title": {"text": _("Points lost")}}}
    return {"data": [bars], "layout": {**layout, "showlegend": False}}
