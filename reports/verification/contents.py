"""Reading a bundle's chain, records and openings, each against what the manifest binds it to."""

from collections import defaultdict
from collections.abc import Iterator

from common import canonical
from common.batch_contents import PREFIX, Tally
from reports.verification import layout, scope
from reports.verification.archive import Archive
from reports.verification.findings import Damage, Findings
from reports.verification.layout import Body, Records

# Kind to digest to line. Lines take a fraction of their objects' memory.
Openings = dict[str, dict[str, bytes]]
# Kind to id to the number of the entry that lists it, and its digest.
Listed = dict[str, dict[str, tuple[int, str]]]
# Of the kinds that a build has thousands of, the fields that would only take memory.
_UNREAD = {
    "caseversion": ("recorded", "actor_id", "case_id", "origin"),
    "planitem": ("recorded", "commission_id"),
    "attempt": ("recorded", "actor_id", "request_key"),
    "ending": ("recorded", "actor_id", "cause"),
    "judgement": ("recorded", "note", "supersedes_id"),
}


def read_chain(archive: Archive, manifest: Body) -> Listed:
    listed: Listed = defaultdict(dict)
    previous, seq, promised, twice = "", 0, False, ""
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
                if listed[kind].setdefault(id, (seq, digest))[1] != digest:
                    twice = f"{place} lists {kind} {id} again, with another digest."
            promised = promised or entry["details"].get("conditions") is True
        except (AttributeError, KeyError, TypeError, ValueError):
            raise Damage(f"{place} was changed.") from None
        previous = canonical.digest_of_line("entry", text)
    if seq != manifest["chain"]["seq"]:
        raise Damage(f"{layout.CHAIN} ends at entry {seq}, not at {manifest['chain']['seq']}.")
    if previous != manifest["chain"]["head"]:
        raise Damage(f"{layout.CHAIN}, line {seq} was changed: it is not the manifest's head.")
    if twice:
        raise Damage(twice)
    if promised and "conditions" not in manifest:
        raise Damage("The manifest leaves out the room's records, which its chain promises.")
    return listed


def read_records(archive: Archive, manifest: Body, listed: Listed, findings: Findings) -> Records:
    """Of the results, only those on the scope's builds are kept."""
    kinds = [kind for kind in layout.KINDS if kind != layout.BATCH or listed[kind]]
    if [summary["kind"] for summary in manifest["records"]] != kinds:
        raise Damage("The manifest leaves out a kind of record, or lists them out of order.")
    records: Records = {}
    held, before = layout.scope_of(manifest), len(findings.problems)
    for summary in manifest["records"]:
        kind = summary["kind"]
        records[kind] = _read_kind(archive, summary, listed[kind], records, held, findings)
        if kind == layout.BATCH and len(findings.problems) > before:
            return records
    inputs = {"subject": manifest["subject"], "records": manifest["records"]}
    if canonical.digest("inputs", inputs) != manifest["inputs"]:
        findings.problem("The manifest's records are not the inputs that were reviewed.")
    if held and len(findings.problems) == before:
        scope.check(manifest, held, _plans(listed, records), records, findings)
    return records


def _plans(listed: Listed, records: Records) -> list[str]:
    """The id of each plan or its batch, in the order of the chain."""
    batches = records.get(layout.BATCH, {})
    with_plan = {
        id: listed[layout.BATCH][id] for id, b in batches.items() if "plan" in b["contents"]
    }
    places = listed["plan"] | with_plan
    return sorted(places, key=places.__getitem__)


def _read_kind(
    archive: Archive,
    summary: Body,
    listed: dict[str, tuple[int, str]],
    records: Records,
    held: layout.Scope | None,
    findings: Findings,
) -> dict[str, Body]:
    kind, before = summary["kind"], len(findings.problems)
    name, chained = layout.records_member(kind), kind not in layout.LAB_KINDS
    is_result, placer = kind in layout.RESULT_KINDS, scope.Placer(held, records)
    on_a_build, unread = is_result or kind == "run", _UNREAD.get(kind, ())
    batches = {
        id[:PREFIX]: (Tally(), batch["build"], batch)
        for id, batch in records.get(layout.BATCH, {}).items()
        if kind in batch["contents"] and (layout.holds_batch(held, batch["build"]) or not is_result)
    }
    rows: dict[str, Body] = {}
    whole, last, unseen, misplaced = Tally(), "", set(listed if chained else ()), {}
    for number, text, record in archive.lines(name):
        whole.add(text)
        id, fault, stated = str(record.get("id")), "", ""
        if id <= last:
            fault = "is repeated or out of order"
        elif id in unseen:
            unseen.remove(id)
            if listed[id][1] != canonical.digest_of_line(kind, text):
                fault = "was changed"
        elif its := batches.get(id[:PREFIX]):
            its[0].add(text)
            stated = its[1]
        elif chained:
            fault = "is not in the chain"
        if fault:
            findings.problem(f"{name}, line {number}: {kind} {id[:40]} {fault}.")
        last = id
        build = placer.build_of(kind, record) if on_a_build else None
        if stated and on_a_build and build != stated:
            misplaced[id[:PREFIX]] = stated
        if not is_result or placer.keeps(build):
            rows[id] = record
            for field in unread:
                record.pop(field, None)
    # A scope names its plans, and they and its attempts name their items.
    chosen = held is not None and kind in ("plan", "planitem")
    for id in () if chosen else sorted(unseen):
        findings.problem(f"{name}: {kind} {id} is in the chain, but was removed.")
    for tally, _build, batch in batches.values():
        found, closed = tally.as_json(), batch["contents"][kind]
        left_out = chosen and found["count"] < (closed["count"] if kind == "planitem" else 1)
        if found != closed and not left_out:
            findings.problem(
                f"{name}: a record of batch {batch['id']} was changed, added or removed."
            )
    if {"kind": kind, **whole.as_json()} != summary and len(findings.problems) == before:
        findings.problem(f"{name} was changed: its hash is not the manifest's.")
    for prefix, stated in () if findings.problems else misplaced.items():
        id = batches[prefix][2]["id"]
        findings.problem(f"{name}: batch {id} names build {stated}, and has records of another.")
    return rows


def read_openings(archive: Archive, records: Records, findings: Findings) -> Openings:
    """A bundle opens all that is secret, or none of it. The cases say which it sets out to do."""
    openings: Openings = {}
    order: dict[str, list[str]] = {}
    for kind in layout.OPENINGS:
        pairs = _opened(archive, kind)
        openings[kind], order[kind] = dict(pairs), [digest for digest, _text in pairs]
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


def _opened(archive: Archive, kind: str) -> list[tuple[str, bytes]]:
    """A line is parsed only once its digest has held."""
    texts = archive.texts(layout.openings_member(kind))
    return [(canonical.digest_of_line(kind, text), text) for text in texts]


def frozen_clips(records: Records) -> list[Body]:
    return layout.frozen_clips(plan["content"] for plan in records["plan"].values())


def _read_clips(
    archive: Archive, records: Records, findings: Findings, everything: bool, has_secrets: bool
) -> dict[str, bytes]:
    if not (frozen := frozen_clips(records)):
        return {}
    name = layout.openings_member("clip")
    pairs = _opened(archive, "clip")
    # Where every case is the client's own, only the clips tell the two editions apart.
    opened = everything if has_secrets else bool(pairs)
    findings.edition = "assessor" if opened else "client"
    wanted = [(clip["digest"], f"clip {clip['id']}") for clip in frozen if opened]
    _compare(name, [digest for digest, _text in pairs], wanted, findings)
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
    cases = map(layout.parse, openings["case"].values())
    named = [file for case in cases for file in case["content"]["materials"]]
    named += map(layout.parse, (*openings["clip"].values(), *openings["file"].values()))
    files = {file["sha256"]: file for file in named}
    for sha256, file in sorted(files.items()):
        if (name := layout.file_member(sha256)) in archive:
            found, size = archive.measure(name)
            if found != sha256 or size != file.get("size", size):
                findings.problem(f"{name} ({file['name']}) was changed.")
    return [layout.file_member(sha256) for sha256 in sorted(files)]
