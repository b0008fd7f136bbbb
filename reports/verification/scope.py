"""Proving that a bundle which leaves builds out lacks nothing that its grade rests on."""

from operator import attrgetter
from typing import Any

from common.batch_contents import batch_of
from reports.verification import layout
from reports.verification.findings import Findings
from reports.verification.layout import Body, Scope
from reports.verification.records import Records


def builds_of(kind: str, rows: list[Any], records: Records) -> list[str | None]:
    """That of each run or result, or None if it names a record that is not kept.

    Empty for the other kinds.
    """
    if kind == "run":
        return [row.build for row in rows]
    if kind not in layout.RESULT_KINDS:
        return []
    if kind == "approval":
        rows = [records.judgement.get(row.judgement_id) for row in rows]
    if kind != "attempt":
        rows = [row and records.attempt.get(row.attempt_id) for row in rows]
    runs = [row and records.run.get(row.run_id) for row in rows]
    return [run.build if run else None for run in runs]


def check(
    manifest: Body, scope: Scope, plans: list[str], records: Records, findings: Findings
) -> None:
    """`plans` are those that the chain lists, or their batches, in its order."""
    build, builds = manifest["subject"]["build"], set(scope["builds"])
    if build not in builds:
        findings.problem("The bundle leaves out the build that was graded.")
    carried = (row for row in records.carryover.values() if row.to_build == build)
    for source in sorted({row.from_build for row in carried} - builds):
        findings.problem(f"The bundle leaves out build {source}, from which results were carried.")
    last = max(records.plan.values(), key=attrgetter("revision")).id
    if plans[-1] not in (last, batch_of(last)):
        findings.problem("The bundle leaves out the last plan that its chain lists.")
    if sorted(records.plan) != scope["plans"]:
        findings.problem("The bundle's plans are not those that its manifest names.")
    run_builds = {run.build for run in records.run.values()}
    batches = records.batch.values()
    omitted = [batch for batch in batches if not layout.holds_batch(scope, batch.build)]
    for unknown in sorted({batch.build for batch in omitted} - run_builds):
        findings.problem(f"A batch that was left out names build {unknown}, which no run has.")
    findings.left_out = {
        "builds": sorted(run_builds - builds),
        "batches": len(omitted),
        "attempts": sum(b.contents.get("attempt", {"count": 0})["count"] for b in omitted),
        "plans": len(plans) - len(records.plan),
    }


def check_inherited(counting: set[str], records: Records, findings: Findings) -> None:
    """`counting` are the attempts that count for the build."""
    judgements = records.judgement
    for id, row in judgements.items():
        source = row.inherited_from_id
        if source and source not in judgements and row.attempt_id in counting:
            findings.problem(f"The bundle leaves out the verdict that judgement {id} inherited.")
            return
