"""Reading a bundle's chain, records and openings, each against what the manifest binds it to."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import compress
from typing import Any

import msgspec

from common import canonical
from common.batch_contents import PREFIX, Tally
from reports.verification import layout, scope
from reports.verification.archive import Archive
from reports.verification.findings import Damage, Findings
from reports.verification.layout import Body
from reports.verification.records import Records, decoder

# Kind to digest to line. Lines take a fraction of their objects' memory.
Openings = dict[str, dict[str, bytes]]
# Kind to id to the number of the entry that lists it, and its digest.
Listed = dict[str, dict[str, tuple[int, str]]]


class _Named(msgspec.Struct):
    materials: list[Body]


class _CaseOpening(msgspec.Struct):
    content: _Named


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
    records = Records()
    held, before = layout.scope_of(manifest), len(findings.problems)
    for summary in manifest["records"]:
        kind = summary["kind"]
        _read_kind(archive, summary, listed[kind], records, held, findings)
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
    batches = records.batch.items()
    with_plan = {id: listed[layout.BATCH][id] for id, b in batches if "plan" in b.contents}
    places = listed["plan"] | with_plan
    return sorted(places, key=places.__getitem__)


def _read_kind(
    archive: Archive,
    summary: Body,
    listed: dict[str, tuple[int, str]],
    records: Records,
    held: layout.Scope | None,
    findings: Findings,
) -> None:
    kind, before = summary["kind"], len(findings.problems)
    name, chained = layout.records_member(kind), kind not in layout.LAB_KINDS
    is_result = kind in layout.RESULT_KINDS
    batches = {
        id[:PREFIX]: (Tally(), batch)
        for id, batch in records.batch.items()
        if kind in batch.contents and (layout.holds_batch(held, batch.build) or not is_result)
    }
    kept: dict[str, Any] = getattr(records, kind)
    whole, last, unseen, misplaced = Tally(), "", set(listed if chained else ()), {}
    for first, texts, rows in archive.records(name, decoder(kind)):
        whole.add(*texts)
        builds = scope.builds_of(kind, rows, records)
        batched: dict[str, list[int]] = defaultdict(list)
        for place, id in enumerate(ids := [row.id for row in rows]):
            fault = ""
            if id <= last:
                fault = "is repeated or out of order"
            elif id in unseen:
                unseen.remove(id)
                if listed[id][1] != canonical.digest_of_line(kind, texts[place]):
                    fault = "was changed"
            elif (prefix := id[:PREFIX]) in batches:
                batched[prefix].append(place)
            elif chained:
                fault = "is not in the chain"
            if fault:
                findings.problem(f"{name}, line {first + place}: {kind} {id[:40]} {fault}.")
            last = id
        for prefix, places in batched.items():
            tally, batch = batches[prefix]
            tally.add(*[texts[place] for place in places])
            if builds and batch.build and {builds[place] for place in places} != {batch.build}:
                misplaced[prefix] = batch
        pairs: Iterator[tuple[str, Any]] = zip(ids, rows, strict=True)
        if is_result and held:
            pairs = compress(pairs, map(set(held["builds"]).__contains__, builds))
        kept.update(pairs)
    # A scope names its plans, and they and its attempts name their items.
    chosen = held is not None and kind in ("plan", "planitem")
    for id in () if chosen else sorted(unseen):
        findings.problem(f"{name}: {kind} {id} is in the chain, but was removed.")
    for tally, batch in batches.values():
        found, closed = tally.as_json(), batch.contents[kind]
        left_out = chosen and found["count"] < (closed["count"] if kind == "planitem" else 1)
        if found != closed and not left_out:
            findings.problem(f"{name}: a record of batch {batch.id} was changed, added or removed.")
    if {"kind": kind, **whole.as_json()} != summary and len(findings.problems) == before:
        findings.problem(f"{name} was changed: its hash is not the manifest's.")
    for batch in () if findings.problems else misplaced.values():
        findings.problem(
            f"{name}: batch {batch.id} names build {batch.build}, and has records of another."
        )


def read_openings(archive: Archive, records: Records, findings: Findings) -> Openings:
    """A bundle opens all that is secret, or none of it. The cases say which it sets out to do."""
    openings: Openings = {}
    order: dict[str, list[str]] = {}
    for kind in layout.OPENINGS:
        pairs = _opened(archive, kind)
        openings[kind], order[kind] = dict(pairs), [digest for digest, _text in pairs]
    secrets = [case.digest for case in records.caseversion.values() if not case.owner_id]
    everything = 2 * sum(digest in openings["case"] for digest in secrets) >= len(secrets)
    findings.edition = "assessor" if everything else "client"
    expected: dict[str, list[tuple[str, str]]] = {kind: [] for kind in layout.OPENINGS}
    for kind, digest, owner, secret in _digests(records, openings):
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
    return layout.frozen_clips(plan.settings() for plan in records.plan.values())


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


def _digests(records: Records, openings: Openings) -> Iterator[tuple[str, str, str, bool]]:
    """Each digest that can be opened: its kind, its record, and whether it is secret."""
    for id, pack in records.packversion.items():
        yield "pack", pack.digest, f"packversion {id}", False
    for id, case in records.caseversion.items():
        yield "case", case.digest, f"caseversion {id}", not case.owner_id
    for id, ending in records.ending.items():
        case = records.case_of(records.attempt[ending.attempt_id])
        yield "output", ending.output, f"ending {id}", not case.owner_id
    for id, evidence in records.evidence.items():
        case = records.case_of(attempt := records.attempt[evidence.attempt_id])
        secret = layout.secret_evidence(
            lab_case=not case.owner_id,
            pooled=bool(case.facts()["sample_task"]),
            driven=records.run[attempt.run_id].driven,
            source=evidence.source,
            # Bundles have been issued with the files of imported answers open.
            by_person=bool(evidence.actor_id) or evidence.file in openings["file"],
        )
        yield "file", evidence.file, f"evidence {id}", secret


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
    cases = map(msgspec.json.Decoder(_CaseOpening).decode, openings["case"].values())
    named = [file for case in cases for file in case.content.materials]
    named += map(layout.parse, (*openings["clip"].values(), *openings["file"].values()))
    files = {file["sha256"]: file for file in named}
    for sha256, file in sorted(files.items()):
        if (name := layout.file_member(sha256)) in archive:
            found, size = archive.measure(name)
            if found != sha256 or size != file.get("size", size):
                findings.problem(f"{name} ({file['name']}) was changed.")
    return [layout.file_member(sha256) for sha256 in sorted(files)]
