"""Recomputing a bundle's scores and grade, and comparing them with what was signed."""

from collections.abc import Iterator, Mapping
from functools import cache, partial
from operator import attrgetter, itemgetter
from typing import Any

import orjson
from msgspec.structs import asdict

from common import canonical
from evaluations import packs, registry
from evaluations.outline import PlanOutline
from evaluations.packs import changes
from evaluations.packs.schema import Revision, Standard
from reports.verification import conditions, layout, scope
from reports.verification.conditions import Room
from reports.verification.contents import Openings
from reports.verification.findings import Damage, Findings
from reports.verification.layout import Body
from reports.verification.records import Judgement, Plan, Records
from scoring.graders import grader_named, rules, scorer_named
from scoring.graders.records import Conditions, JudgementRecord, Observations, Status

_by_seq = attrgetter("seq")


def regrade(
    manifest: Body, records: Records, openings: Openings, room: Room | None, findings: Findings
) -> None:
    """`room` is None for a bundle from before the room's records joined it."""
    # Refuses a method that is not installed, even where there is no plan to grade.
    subject, grader = manifest["subject"], grader_named(manifest["grader"])
    plan = max(records.plan.values(), key=attrgetter("revision"), default=None)
    at_bench = (run for run in records.run.values() if not run.driven)
    run = max(at_bench, key=attrgetter("number"), default=None)
    if (subject["plan"], subject["build"]) != (plan and plan.id, run and run.build):
        findings.problem("The manifest names a plan or build other than the last one recorded.")
    if any(run.simulated for run in records.run.values()) and not subject["simulated"]:
        findings.problem("A run was simulated, and the manifest does not say so.")
    if any(run.purpose != "formal" for run in records.run.values()):
        findings.problem("A run is a client's own test, which no report may rest on.")
    if plan is None:
        grade = _untested(manifest["grade"])
        findings.let_stand = None if room is None else 0
    else:
        standard = _standard(manifest, plan, openings, findings)
        drifted = _rescore(standard, records, openings, findings)
        # Each step makes room for the next.
        openings.clear()
        outline = _outline(standard, plan, records, findings)
        del plan.content["cases"]
        records.caseversion, records.planitem = {}, {}

        def observed(values: Mapping[str, Body]) -> Observations:
            return observe(records, outline, run.build, values) if run else {}

        def graded(observations: Observations) -> Body:
            return layout.grade_summary(grader(standard, outline, observations))

        grade = graded(recorded := observed({}))
        counting = {attempt.id for made in recorded.values() for attempt in made}
        findings.counted = len(counting)
        if layout.scope_of(manifest):
            scope.check_inherited(counting, records, findings)
        if room is not None:
            conditions.check(standard, outline, recorded, records, room, findings)
        if drifted and (other := graded(observed(drifted))) != grade:
            findings.drift.append(
                "With the scores as computed here, a requirement's result changes, "
                f"and the level is {other['level']}. Check again with the recorded versions."
            )
    findings.regraded = grade
    _compare(manifest, grade, findings)


def observe(
    records: Records, plan: PlanOutline, build: str, values: Mapping[str, Body]
) -> Observations:
    """The bundle's rows, as the plan's rules take them. `values` replace judgements'."""
    version = rules.VERSIONS[plan.rules]
    carried = {(c.item_id, c.from_build, c.to_build) for c in records.carryover.values()}
    approved = {row.judgement_id: row.approved for row in records.approval.values()}
    measures = {row.attempt_id: row.measures for row in records.ending.values()}
    voided = {row.attempt_id for row in records.voiding.values()}

    @cache
    def room(*sources: tuple[str, str]) -> Conditions:
        return Conditions.of({quantity: asdict(records.reading[id]) for quantity, id in sources})

    @cache
    def counts(run_id: str, item: str | None) -> bool:
        run = records.run[run_id]
        return version.counts(
            build,
            lambda **fields: fields.items() <= asdict(run).items(),
            lambda to: (item, run.build, to) in carried,
        )

    def call(row: Judgement) -> JudgementRecord:
        id, inherited = row.id, bool(row.inherited_from_id)
        value = values.get(id, row.value)
        return JudgementRecord(id, value, approved.get(id), row.judge_id, row.round, inherited)

    attempts = (
        (row.id, row.item_id, measures.get(row.id), room(*row.readings.items()), row.id in voided)
        for row in sorted(records.attempt.values(), key=_by_seq)
        if counts(row.run_id, row.item_id if carried else None)
    )
    judgements = sorted(records.judgement.values(), key=_by_seq)
    return version.observe(attempts, ((j.attempt_id, j.dimension, call(j)) for j in judgements))


def _rescore(
    standard: Standard, records: Records, openings: Openings, findings: Findings
) -> dict[str, Body]:
    """Repeat each scorer's last judgement of an output. Returns those that drifted, by id."""
    repeated = registry.spec_of(standard.method).scorers
    scorer = cache(partial(scorer_named, standard.method))
    latest = {
        (row.attempt_id, row.dimension): row
        for row in sorted(records.judgement.values(), key=_by_seq)
        if row.dimension in repeated and row.judge_id is None
    }
    outputs = {row.attempt_id: row.output for row in records.ending.values()}
    conventions = {
        id: type(standard.conventions).model_validate(plan.settings()["conventions"])
        for id, plan in records.plan.items()
    }
    drifted = {}
    for (id, dimension), judgement in latest.items():
        case = records.case_of(attempt := records.attempt[id])
        if (opened := openings["case"].get(case.digest)) is None:
            findings.attested.append({"case": case.facts()["key"], "judgement": judgement.id})
            continue
        value, here = scorer(dimension, judgement.scorer["version"])(
            standard,
            conventions[records.run[attempt.run_id].plan_id],
            packs.parse_case(layout.parse(opened)["content"]),
            orjson.loads(openings["output"][outputs[id]])["text"],
        )
        findings.rescored += 1
        # Most values are plain as they are.
        if value == judgement.value or (value := canonical.plain(value)) == judgement.value:
            continue
        about = f"The score of {case.facts()['key']} (judgement {judgement.id})"
        if others := _other_versions(judgement.scorer, here):
            findings.drift.append(f"{about} differs here. It was made with {others}.")
            drifted[judgement.id] = value
        else:
            findings.problem(f"{about} does not follow from its output.")
    findings.attested.sort(key=itemgetter("case", "judgement"))
    return drifted


def _other_versions(recorded: Any, here: Mapping[str, str]) -> str:
    if not recorded or recorded.get("name") != here["name"]:
        return ""
    return ", ".join(
        f"{name} {recorded[name]} (here {version})"
        for name, version in here.items()
        if recorded.get(name, version) != version
    )


def _standard(manifest: Body, plan: Plan, openings: Openings, findings: Findings) -> Standard:
    content = layout.parse(openings["pack"][plan.pack_digest])
    if (content["id"], content["grader"]) != (manifest["subject"]["standard"], manifest["grader"]):
        raise Damage("The manifest names a standard or grader other than its pack's.")
    standard = packs.parse_standard(content)
    if changes.summary(standard) != manifest.get("revision"):
        findings.problem("The manifest describes the lab's revision otherwise than its pack does.")
    if standard.revision:
        _note_revision(standard, standard.revision, findings)
    elif standard.id not in packs.names():
        findings.notes.append("The grade follows the lab's own pack, which is in the bundle.")
    elif standard != packs.load_standard(standard.id):
        findings.notes.append(
            "The grade follows the pack in the bundle, which is not the one in this release."
        )
    return standard


def _note_revision(standard: Standard, revision: Revision, findings: Findings) -> None:
    """The pack that it revises is the lab's word too, so it is held against this release's."""
    shipped = packs.load_standard(standard.id) if standard.id in packs.names() else None
    unlike = changes.between(shipped.model_dump(mode="json") if shipped else {}, revision.base)
    findings.revision = {
        **revision.model_dump(exclude={"base"}),
        "changes": [change._asdict() for change in changes.of(standard)],
        "base_differs": [change.place for change in unlike],
    }
    if unlike:
        findings.notes.append(
            "The pack that the lab revised is not the one in this release. Places that differ, "
            f"and are not counted as the revision's: {len(unlike)}, such as {unlike[0].place}."
        )


def _outline(standard: Standard, plan: Plan, records: Records, findings: Findings) -> PlanOutline:
    content = {**plan.settings(), "cases": plan.cases()}
    outline = PlanOutline.from_json(content, type(standard.conventions))
    if outline.rules not in rules.VERSIONS:
        raise Damage(
            f"This release of GradeLab lacks version {outline.rules} of the attempt rules."
        )
    for planned in outline.cases:
        item = records.planitem[planned.item]
        case = records.caseversion[item.version_id]
        facts = {**case.facts(), "digest": case.digest, "variant": item.variant}
        # A plan may add labels of its own, such as a trial's condition.
        facts["labels"] = {**planned.labels, **facts.get("labels", {})}
        if attrgetter(*facts)(planned) != tuple(facts.values()):
            findings.problem(f"The plan describes {planned.key} otherwise than its case does.")
    return outline


def _untested(claimed: Body) -> Body:
    """Ended before a plan was frozen: there is no pack, and nothing can have been decided."""
    return {
        "level": 0,
        "sides": dict.fromkeys(claimed["sides"], 0),
        "requirements": dict.fromkeys(claimed["requirements"], Status.UNDETERMINED.value),
    }


def _differences(claimed: Body, grade: Body, within: str = "") -> Iterator[tuple[str, Any, Any]]:
    for name in sorted(claimed.keys() | grade.keys()):
        said, found = claimed.get(name), grade.get(name)
        if isinstance(said, dict) and isinstance(found, dict):
            yield from _differences(said, found, f"{within}{name}/")
        elif said != found:
            yield within + name, said, found


def _compare(manifest: Body, grade: Body, findings: Findings) -> None:
    claimed, subject, level = manifest["grade"], manifest["subject"], grade["level"]
    if claimed["level"] != level:
        findings.problem(
            f"The manifest's grade is level {claimed['level']}; the evidence gives level {level}."
        )
    for part in ("sides", "requirements", "figures"):
        for name, said, found in _differences(claimed.get(part, {}), grade.get(part, {})):
            findings.problem(f"The manifest's grade has {name}: {said}; the evidence: {found}.")
    if certificate := manifest["certificate"]:
        if certificate["level"] != level:
            findings.problem(
                f"The certificate says level {certificate['level']}; "
                f"the evidence gives level {level}."
            )
        if certificate["build"] != subject["build"]:
            findings.problem("The certificate names a build other than the one that was graded.")
        if level < subject["target"] or subject["ended_early"]:
            findings.problem("A certificate was issued although the target was not reached.")
