"""What the writer and the verifier of a bundle agree on."""

import hashlib
from collections.abc import Iterable
from typing import Any, TypedDict

import orjson

from common import canonical
from scoring.graders.grade import Grade

FORMAT = 2
READABLE_FORMATS = (1, 2)
MANIFEST = "manifest.json"
# The manifest's name as a PDF's attachment.
ATTACHMENT = "gradelab-manifest.json"
CHAIN = "chain.jsonl"
CONDITIONS = "conditions.jsonl"
OPENINGS = ("pack", "case", "output", "file")
# Records that the commission's chain need not list: its own records name them.
LAB_KINDS = ("packversion", "caseversion", "reading")
BATCH = "batch"
# Those that belong to one build. A bundle may leave out other builds' batches of them.
RESULT_KINDS = ("attempt", "ending", "judgement", "approval", "voiding", "evidence")
# In the order of the members, in which each can be checked by those before it.
KINDS = (
    *(BATCH, "packversion", "caseversion", "planitem", "waiver", "plan", "run", "preparation"),
    *("carryover", "reading", *RESULT_KINDS),
)
# Those among the room's records that the commission's chain lists.
FINDING_KINDS = ("finding", "exposure", "findingreview")
MAX_NESTING = 32

Body = dict[str, Any]


class Scope(TypedDict):
    """What a bundle holds of a commission that it does not hold whole. Both are sorted."""

    builds: list[str]
    plans: list[str]


class TooDeep(ValueError):
    pass


def scope_of(manifest: Body) -> Scope | None:
    return None if manifest["format"] == 1 else manifest["scope"]


def holds_batch(scope: Scope | None, build: str) -> bool:
    """A batch that names no build may bear on any."""
    return scope is None or not build or build in scope["builds"]


def records_member(kind: str) -> str:
    return f"records/{kind}.jsonl"


def openings_member(kind: str) -> str:
    return f"openings/{kind}.jsonl"


def file_member(sha256: str) -> str:
    return f"files/{sha256}"


def document_name(kind: str, language: str) -> str:
    return f"{kind}-{language}"


def document_member(name: str) -> str:
    return f"documents/{name}.pdf"


def secret_evidence(
    *, lab_case: bool, pooled: bool, driven: bool, source: str, by_person: bool
) -> bool:
    """A pooled case's evidence shows its source, a program's its script, an observation both."""
    return lab_case and (pooled or driven or bool(source) or not by_person)


def frozen_clips(plans: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """Those of every plan's `content`, each once, in the order of their digests."""
    speakers = (speaker for content in plans for speaker in content.get("speakers", ()))
    clips = {clip["digest"]: clip for speaker in speakers for clip in speaker["clips"]}
    return [clips[digest] for digest in sorted(clips)]


def grade_summary(grade: Grade) -> dict[str, Any]:
    statuses = {id: result.status.value for id, result in grade.requirements.items()}
    summary = {"level": grade.outcome, "sides": grade.parts, "requirements": statuses}
    # Without a plan a bundle has no pack, so no figure could be recomputed.
    figures = canonical.plain(grade.figures) if grade.cases else {}
    return {**summary, "figures": figures} if figures else summary


def line(body: Any) -> bytes:
    """The RFC 8785 form and a line feed."""
    return canonical.text(body) + b"\n"


def stamped_digest(envelope: dict[str, Any]) -> bytes:
    """What a manifest's time stamp covers: the rest of the envelope, with its signature."""
    signed = {name: value for name, value in envelope.items() if name != "timestamp"}
    return hashlib.sha256(canonical.text(signed)).digest()


def parse(text: bytes) -> dict[str, Any]:
    try:
        body = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise (TooDeep if "depth" in error.msg or "recursion" in error.msg else error) from None
    if not isinstance(body, dict):
        raise ValueError("not an object")
    if text.count(b"{") + text.count(b"[") > MAX_NESTING:
        _check_nesting(body)
    return body


def _check_nesting(body: dict[str, Any]) -> None:
    level: list[Any] = [body]
    for _depth in range(MAX_NESTING):
        inner = (v for item in level for v in (item.values() if type(item) is dict else item))
        if not (level := [value for value in inner if type(value) in (dict, list)]):
            return
    raise TooDeep
