"""One `gradelab eval`, from its files to its exit status."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from pkgutil import resolve_name

import click
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from common.errors import Refusal
from evaluations import packs, registry
from evaluations.packs.schema import CaseBase
from labsite.commands import files
from labsite.evaluating import cases, endpoints, report, results, terminal
from labsite.evaluating.hooks import Evaluator
from labsite.evaluating.report import Report
from labsite.evaluating.resume import ResumeFile
from labsite.evaluating.running import Asking, Checking, Run

_UNDER_THE_RATE, _INCOMPLETE = 1, 2


@dataclass(frozen=True, kw_only=True)
class Request:
    cases: str
    standard: str
    columns: tuple[str, ...]
    endpoint: str | None
    kind: str | None
    models: tuple[str, ...]
    options: Path | None
    answers: Path | None
    samples: int | None
    concurrency: int
    skip: tuple[str, ...]
    baseline: Path | None
    fail_under: Fraction | None
    html: Path | None
    junit: Path | None
    as_json: bool


def run(request: Request) -> int:
    """Every input is read before the first question is asked."""
    standard = packs.load_standard(request.standard)
    evaluator: Evaluator = resolve_name(registry.spec_of(standard.method).evaluator)(standard)
    read, notes = cases.read_cases(evaluator, request.cases, request.columns)
    skipped = cases.skipped(read, request.skip)
    if skipped:
        notes.append(_("Cases left out by --skip: %d.") % len(skipped))
    runs, olds = list(_runs(request, evaluator, read, skipped, notes)), {}
    evaluator.require_ready([case for case in read if case.key not in skipped])
    if request.baseline:
        from labsite.evaluating import baseline

        olds = baseline.read(request.baseline, standard, [each.name for each in runs])
    kept = _carry_out(request, runs, notes)
    found = Report(evaluator, list(map(results.graded, runs)), notes)
    for build in found.builds if olds else ():
        if old := olds.get(build.name):
            build.comparison = baseline.compare(standard, old, build)
        else:
            notes.append(_("The baseline has no build “%s”.") % build.name)
    status = _status(found, request.fail_under)
    # Even after an outage: the next command may meet another build at the same address.
    for resume in kept:
        resume.delete()
    try:
        _write_files(request, found)
    finally:
        (terminal.echo_json if request.as_json else terminal.echo_tables)(found)
    return status


def _runs(
    request: Request,
    evaluator: Evaluator,
    read: list[CaseBase],
    skipped: set[str],
    notes: list[str],
) -> Iterator[Run]:
    by_key = {case.key: case for case in read if case.key not in skipped}
    known = cases.outlines(evaluator, read)
    outlines = [case for case in known if case.key in by_key]
    if file := request.answers:
        content = files.read_bytes(file)
        answers = evaluator.read_answers(known, content, file.name)
        notes += [f"{file.name}: {note}" for note in answers.notes]
        given = {key: len(answers.by_case.get(key, ())) for key in by_key}
        counts = {key: request.samples or count or 1 for key, count in given.items()}
        if spare := sum(max(0, given[key] - count) for key, count in counts.items()):
            notes.append(_("Answers beyond --samples, which were not checked: %d.") % spare)
        plan, digest = cases.plan(evaluator, outlines, counts), hashlib.sha256(content).hexdigest()
        yield Checking(answers, digest, evaluator, by_key, plan, file.stem)
        return
    plan = cases.plan(evaluator, outlines, dict.fromkeys(by_key, request.samples or 1))
    kinds = (
        [request.kind] if request.kind else registry.spec_of(evaluator.standard.method).endpoints
    )
    options = endpoints.read_options(request.options)
    for endpoint in endpoints.endpoints(request.endpoint or "", kinds, request.models, options):
        yield Asking(endpoint, evaluator, by_key, plan, endpoint.name)


def _carry_out(request: Request, runs: list[Run], notes: list[str]) -> list[ResumeFile]:
    standard, setting = runs[0].evaluator.standard, runs[0].evaluator.setting
    shared = [standard.id, standard.version, setting, get_language()]
    kept = [ResumeFile([*shared, each.name, each.source]) for each in runs]
    try:
        for each, resume in zip(runs, kept, strict=True):
            each.attempts = resume.read(each.plan.cases)
            if each.attempts:
                parts = {"name": each.name, "count": len(each.attempts), "file": resume.path}
                notes.append(_("%(name)s: %(count)d answers are from an interrupted run.") % parts)
                _tell(
                    notes[-1],
                    _("If the build has changed since, stop and delete %(file)s.") % parts,
                )
            each.carry_out(request.concurrency, resume)
    except KeyboardInterrupt:
        if any(resume.unwritable for resume in kept):
            _tell(_("Stopped. This folder cannot be written to, so no answer was kept."))
        else:
            _tell(_("Stopped. Run the same command to go on."))
        raise
    return kept


def _status(found: Report, limit: Fraction | None) -> int:
    """Adds a note for each reason why it is not 0."""
    status = 0
    for build in found.builds:
        parts = {"name": build.name, "limit": report.percent(limit)}
        if limit is not None and (build.pass_rate is None or build.pass_rate < limit):
            found.notes.append(_("%(name)s does not reach the pass rate of %(limit)s.") % parts)
            status = max(status, _UNDER_THE_RATE)
        if build.is_incomplete:
            message = _("%(name)s is incomplete: a fault left answers undetermined.")
            found.notes.append(message % parts)
            status = _INCOMPLETE
    return status


def _write_files(request: Request, found: Report) -> None:
    if not (request.html or request.junit):
        return
    from labsite.evaluating import documents

    for path, make in ((request.html, documents.html), (request.junit, documents.junit)):
        try:
            if path:
                path.write_bytes(make(found))
        except OSError as error:
            parts = {"file": path, "cause": error.strerror}
            raise Refusal(_("%(file)s cannot be written: %(cause)s.") % parts) from error


def _tell(*lines: str) -> None:
    for line in lines:
        click.echo(files.printable(line), err=True)
