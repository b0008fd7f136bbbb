"""Reading a bundle's chain, records and openings, each against what the manifest binds it to."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from common import canonical
from common.batch_contents import Tally, batch_of
from reports.verification import layout
from reports.verification.archive import Archive
from reports.verification.findings import Damage, Findings

Body = dict[str, Any]
# Kind to id to record.
Records = dict[str, dict[str, Body]]
# Kind to digest to body.
Openings = dict[str, dict[str, Body]]
Listed = dict[str, dict[str, str]]


def read_chain(archive: Archive, manifest: Body) -> Listed:
    """The digest of each record that the chain lists, by kind and id."""
    listed: Listed = defaultdict(dict)
    previous, seq, promised = "", 0, False
    for seq, text, entry in archive.lines(layout.CHAIN):
        place = f"{layout.CHAIN}, line {seq}"
        if entry.get("seq") != seq:
            raise Damage(f"{place} is not entry {seq}: an entry was removed, added or moved.")
        if entry.get("previous") != previous:
            raise Damage(f"{place} does not follow the entry before it: one of them was changed.")
        try:
            if entry["chain_id"] != manifest["subject"]["id"]:
                raise ValueError
            for kind, id, digest in entry["records"]:
                listed[kind][id] = digest
            promised = promised or entry["details"].get("conditions") is True
        except (AttributeError, KeyError, TypeError, ValueError):
            raise Damage(f"{place} was changed.") from None
        previous = canonical.digest_of_line("entry", text)
    if seq != manifest["chain"]["seq"]:
        raise Damage(f"{layout.CHAIN} ends at entry {seq}, not at {manifest['chain']['seq']}.")
    if previous != manifest["chain"]["head"]:
        raise Damage(f"{layout.CHAIN}, line {seq} was changed: it is not the manifest's head.")
    if promised and "conditions" not in manifest:
        raise Damage("The manifest leaves out the room's records, which its chain promises.")
    return listed


def read_records(archive: Archive, manifest: Body, listed: Listed, findings: Findings) -> Records:
    records: Records = {}
    for summary in manifest["records"]:
        kind, batches = summary["kind"], records.get(layout.BATCH, {})
        records[kind] = _read_kind(archive, summary, listed[kind], batches, findings)
    if listed[layout.BATCH] and layout.BATCH not in records:
        findings.problem("The manifest leaves out the batches that its chain lists.")
    inputs = {"subject": manifest["subject"], "records": manifest["records"]}
    if canonical.digest("inputs", inputs) != manifest["inputs"]:
        findings.problem("The manifest's records are not the inputs that were reviewed.")
    return records


def _read_kind(
    archive: Archive,
    summary: Body,
    listed: dict[str, str],
    batches: dict[str, Body],
    findings: Findings,
) -> dict[str, Body]:
    kind, before = summary["kind"], len(findings.problems)
    name, chained = layout.records_member(kind), kind not in layout.LAB_KINDS
    rows: dict[str, Body] = {}
    whole, last = Tally(), ""
    tallies = {id: Tally() for id, batch in batches.items() if kind in batch["contents"]}
    for number, text, record in archive.lines(name):
        whole.add(text)
        id, fault = str(record.get("id")), ""
        if id <= last:
            fault = "is repeated or out of order"
        elif tally := tallies.get(batch_of(id)):
            tally.add(text)
        elif chained and id not in listed:
            fault = "is not in the chain"
        elif chained and listed[id] != canonical.digest_of_line(kind, text):
            fault = "was changed"
        if fault:
            findings.problem(f"{name}, line {number}: {kind} {id[:40]} {fault}.")
        rows[id], last = record, id
    for id in sorted(listed.keys() - rows.keys()) if chained else ():
        findings.problem(f"{name}: {kind} {id} is in the chain, but was removed.")
    for id, tally in tallies.items():
        if tally.as_json() != batches[id]["contents"][kind]:
            findings.problem(f"{name}: a record of batch {id} was changed, added or removed.")
    if {"kind": kind, **whole.as_json()} != summary and len(findings.problems) == before:
        findings.problem(f"{name} was changed: its hash is not the manifest's.")
    return rows


def read_openings(archive: Archive, records: Records, findings: Findings) -> Openings:
    """A bundle opens all that is secret, or none of it. The cases say which it sets out to do."""
    openings: Openings = {}
    order: dict[str, list[str]] = {}
    for kind in layout.OPENINGS:
        lines = archive.lines(layout.openings_member(kind))
        pairs = [(canonical.digest_of_line(kind, text), body) for _number, text, body in lines]
        openings[kind], order[kind] = dict(pairs), [digest for digest, _body in pairs]
    secrets = [case["digest"] for case in records["caseversion"].values() if not case["owner_id"]]
    everything = 2 * sum(digest in openings["case"] for digest in secrets) >= len(secrets)
    findings.edition = "assessor" if everything else "client"
    expected: dict[str, list[tuple[str, str]]] = {kind: [] for kind in layout.OPENINGS}
    for kind, digest, owner, secret in _digests(records):
        if everything or not secret:
            expected[kind].append((digest, owner))
    for kind, wanted in expected.items():
        _compare(layout.openings_member(kind), order[kind], wanted, findings)
    openings["clip"] = _read_clips(archive, records, findings, everything, bool(secrets))
    return openings


def frozen_clips(records: Records) -> list[Body]:
    return layout.frozen_clips(plan["content"] for plan in records["plan"].values())


def _read_clips(
    archive: Archive, records: Records, findings: Findings, everything: bool, has_secrets: bool
) -> dict[str, Body]:
    if not (frozen := frozen_clips(records)):
        return {}
    name = layout.openings_member("clip")
    pairs = [
        (canonical.digest_of_line("clip", text), body) for _n, text, body in archive.lines(name)
    ]
    # Where every case is the client's own, only the clips tell the two editions apart.
    opened = everything if has_secrets else bool(pairs)
    findings.edition = "assessor" if opened else "client"
    wanted = [(clip["digest"], f"clip {clip['id']}") for clip in frozen if opened]
    _compare(name, [digest for digest, _body in pairs], wanted, findings)
    return dict(pairs)


def _digests(records: Records) -> Iterator[tuple[str, str, str, bool]]:
    """Each digest that can be opened: its kind, its record, and whether it is secret."""
    cases, items, attempts = records["caseversion"], records["planitem"], records["attempt"]
    for id, pack in records["packversion"].items():
        yield "pack", pack["digest"], f"packversion {id}", False
    for id, case in cases.items():
        yield "case", case["digest"], f"caseversion {id}", not case["owner_id"]
    for id, ending in records["ending"].items():
        case = cases[items[attempts[ending["attempt_id"]]["item_id"]]["version_id"]]
        yield "output", ending["output"], f"ending {id}", not case["owner_id"]
    for id, evidence in records["evidence"].items():
        attempt = attempts[evidence["attempt_id"]]
        case = cases[items[attempt["item_id"]]["version_id"]]
        secret = layout.secret_evidence(
            lab_case=not case["owner_id"],
            pooled=bool(case["facts"]["sample_task"]),
            driven=records["run"][attempt["run_id"]]["driven"],
            source=evidence.get("source", ""),
        )
        yield "file", evidence["file"], f"evidence {id}", secret


def _compare(
    name: str, found: list[str], expected: list[tuple[str, str]], findings: Findings
) -> None:
    # As lists: two records may share a digest, and each then has its line.
    if found == [digest for digest, _owner in expected]:
        return
    present, wanted, before = set(found), dict(expected), len(findings.problems)
    for number, digest in enumerate(found, 1):
        if digest not in wanted:
            findings.problem(f"{name}, line {number} was changed or added: it opens no record.")
    for digest, owner in wanted.items():
        if digest not in present:
            findings.problem(f"{name} lacks the opening of {owner}.")
    if len(findings.problems) == before:
        findings.problem(f"{name}: its lines are repeated, missing or out of order.")


def check_files(archive: Archive, openings: Openings, findings: Findings) -> list[str]:
    """Hash each file that an opening names, and return their members' names in order."""
    named = [file for case in openings["case"].values() for file in case["content"]["materials"]]
    named += openings["clip"].values()
    files = {file["sha256"]: file for file in (*named, *openings["file"].values())}
    for sha256, file in sorted(files.items()):
        if (name := layout.file_member(sha256)) in archive:
            found, size = archive.measure(name)
            if found != sha256 or size != file.get("size", size):
                findings.problem(f"{name} ({file['name']}) was changed.")
    return [layout.file_member(sha256) for sha256 in sorted(files)]
