"""What the writer and the verifier of a bundle agree on."""

import hashlib
import json
from collections.abc import Iterable
from typing import Any

from common import canonical
from scoring.graders.grade import Grade

FORMAT = 1
MANIFEST = "manifest.json"
# The manifest's name as a PDF's attachment.
ATTACHMENT = "gradelab-manifest.json"
CHAIN = "chain.jsonl"
CONDITIONS = "conditions.jsonl"
OPENINGS = ("pack", "case", "output", "file")
# Records that the commission's chain need not list: its own records name them.
LAB_KINDS = ("packversion", "caseversion", "reading")
BATCH = "batch"
MAX_NESTING = 32


class TooDeep(ValueError):
    pass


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


def secret_evidence(*, lab_case: bool, pooled: bool, driven: bool, source: str) -> bool:
    """A pooled case's evidence shows its source, an adapter's its script, an observation both."""
    return lab_case and (pooled or driven or bool(source))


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
        body = json.loads(text.decode())
    except RecursionError:
        raise TooDeep from None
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
