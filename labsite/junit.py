"""A run as JUnit XML, on which a maker's CI can gate. docs/api.md says what each mark means."""

from collections.abc import Collection, Iterator

from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _

from accounts.models import Lab, User
from analysis.builds import Build
from audit import files
from devices.models import QueuedCase
from labsite.junit_xml import Suite, Test, write
from scoring import derived, labels, verdicts
from scoring.explanations import explain
from scoring.graders.attempts import CaseResult, CaseState
from scoring.graders.grade import RequirementResult
from scoring.graders.records import Status
from scoring.history import Evaluation
from scoring.models import Run
from web.pages import find, viewer
from web.tags import colon, say


def page(request: HttpRequest, id: str) -> HttpResponseBase:
    return download(request, find(request, Run.objects.all(), id), viewer(request))


def download(request: HttpRequest, run: Run, reader: User) -> HttpResponseBase:
    name = f"{run.commission.number}-run-{run.number}.xml"
    response = files.download(request, export(run, reader), name)
    response["Content-Type"] = "application/xml"
    return response


def export(run: Run, reader: User) -> bytes:
    commission = run.commission
    simulated, demo = run.simulated or commission.simulated, Lab.current().is_demo
    name = f"{commission} {run.build}"
    name += f" [{_('Simulated device')}]" if simulated else ""
    name += f" [{_('Demo data: no real product was tested.')}]" if demo else ""
    if commission.is_self_service:
        name += " [" + _("The client's own test: no report and no certificate.") + "]"
    properties = {
        "commission": commission.number,
        "standard": commission.standard,
        "build": run.build,
        "run": run.id,
        **({"decided_by": source} if (source := Build.of(run).source) else {}),
        "simulated": str(simulated).lower(),
        "demo": str(demo).lower(),
    }
    return write(name, [Suite(name, properties, list(_tests(run, reader)))])


def _tests(run: Run, reader: User) -> Iterator[Test]:
    """The whole build, so that a run of the cases left over cannot hide an earlier failure."""
    evaluation, target = Build.of(run).evaluation, run.commission.target
    needed = {case.item for case in evaluation.outline.cases if case.level <= target}
    taken = needed
    if run.driven:
        queued = QueuedCase.objects.filter(auto_run=run.id)
        taken = set(map(str, queued.values_list("item", flat=True)))
    grade, shown, rated = derived.grade(evaluation), needed | taken, verdicts.by_panel(evaluation)
    tests = {
        case.item: _case(evaluation, grade.cases[case.item], taken)
        for case in evaluation.outline.cases
        if case.item in shown and not case.pooled
    }
    for item in tests.keys() & rated.keys():
        tests[item].mark, tests[item].message = "" if rated[item] else "failure", ""
    failed = [grade.cases[item] for item, test in tests.items() if test.mark == "failure"]
    for item, explained in explain(evaluation, failed, reader).items():
        test = tests[item]
        test.message = colon().join(filter(None, [test.message, explained.reason]))
        test.input, test.expected = explained.input, explained.expected
        test.actual, test.output = explained.actual, explained.output
    yield from tests.values()
    for result in grade.up_to(target):
        yield from _requirement(evaluation, result, taken)
    if taken - evaluation.cases.keys():
        yield Test("plan", "plan", "error", _("Some of the run's cases have left the plan."))


def _case(evaluation: Evaluation, result: CaseResult, taken: Collection[str]) -> Test:
    case, deciding = result.case, result.deciding
    title = say(case.title) if case.title else ""
    test = Test("case", case.name, "error", title=title)
    if deciding is None:
        last = result.attempts[-1].state if result.attempts else result.state
        state = last if result.state == CaseState.OPEN else result.state
        test.message = _("No result yet: %s") % labels.STATES[state]
        if case.item not in taken and not result.attempts:
            test.mark, test.message = "skipped", _("No result yet, and not part of this run.")
        return test
    test.seconds = deciding.record.measured_seconds
    if result.state == CaseState.FAILED:
        test.mark = "failure"
        test.message = labels.verdict(evaluation.standard, deciding.verdict or {"outcome": "fail"})
    else:
        by_person = deciding.record.verdicts[-1].judge
        test.message = (
            evaluation.method.judging.why_cannot_pass(case, deciding.record) if by_person else ""
        )
        test.mark = "error" if test.message else ""
    return test


def _requirement(
    evaluation: Evaluation, result: RequirementResult, taken: Collection[str]
) -> Iterator[Test]:
    """What no single case shows: a pool of outputs, or a limit that is missed."""
    clause = result.requirement.id
    for pool in evaluation.method.reporting.pools(result):
        mark = {Status.MET: "", Status.NOT_MET: "failure"}.get(pool.status, "error")
        if mark == "error" and not any(r.attempts or r.case.item in taken for r in pool.cases):
            mark = "skipped"
        message = pool.shortfall or str(labels.STATES[pool.status])
        yield Test("samples", f"{clause} {pool.name}", mark, message)
    if result.status == Status.NOT_MET:
        title = say(result.requirement.title)
        yield Test("requirement", clause, "failure", str(labels.STATES[result.status]), title)
