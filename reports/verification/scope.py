"""Proving that a bundle which leaves builds out lacks nothing that its grade rests on."""

from operator import itemgetter

from common.batch_contents import batch_of
from reports.verification import layout
from reports.verification.findings import Findings
from reports.verification.layout import Body, Records, Scope


class Placer:
    """Finds the build of each result as it is read, so that only the scope's are kept."""

    def __init__(self, scope: Scope | None, records: Records) -> None:
        self._scope, self._records = scope, records

    def build_of(self, kind: str, row: Body) -> str | None:
        """None if it names a record that is not kept, or was changed."""
        records = self._records
        try:
            if kind == "approval":
                row = records["judgement"][row["judgement_id"]]
            if kind not in ("attempt", "run"):
                row = records["attempt"][row["attempt_id"]]
            return row["build"] if kind == "run" else records["run"][row["run_id"]]["build"]
        except (KeyError, TypeError):
            return None

    def keeps(self, build: str | None) -> bool:
        return self._scope is None or build in self._scope["builds"]


def check(
    manifest: Body, scope: Scope, plans: list[str], records: Records, findings: Findings
) -> None:
    """`plans` are those that the chain lists, or their batches, in its order."""
    build, builds = manifest["subject"]["build"], set(scope["builds"])
    if build not in builds:
        findings.problem("The bundle leaves out the build that was graded.")
    carried = (row for row in records["carryover"].values() if row["to_build"] == build)
    for source in sorted({row["from_build"] for row in carried} - builds):
        findings.problem(f"The bundle leaves out build {source}, from which results were carried.")
    last = max(records["plan"].values(), key=itemgetter("revision"))["id"]
    if plans[-1] not in (last, batch_of(last)):
        findings.problem("The bundle leaves out the last plan that its chain lists.")
    if sorted(records["plan"]) != scope["plans"]:
        findings.problem("The bundle's plans are not those that its manifest names.")
    run_builds = {run["build"] for run in records["run"].values()}
    batches = records.get(layout.BATCH, {}).values()
    omitted = [batch for batch in batches if not layout.holds_batch(scope, batch["build"])]
    for unknown in sorted({batch["build"] for batch in omitted} - run_builds):
        findings.problem(f"A batch that was left out names build {unknown}, which no run has.")
    findings.left_out = {
        "builds": sorted(run_builds - builds),
        "batches": len(omitted),
        "attempts": sum(b["contents"].get("attempt", {"count": 0})["count"] for b in omitted),
        "plans": len(plans) - len(records["plan"]),
    }


def check_inherited(counting: set[str], records: Records, findings: Findings) -> None:
    """`counting` are the attempts that count for the build."""
    judgements = records["judgement"]
    for id, row in judgements.items():
        source = row["inherited_from_id"]
        if source and source not in judgements and row["attempt_id"] in counting:
            findings.problem(f"The bundle leaves out the verdict that judgement {id} inherited.")
            return
