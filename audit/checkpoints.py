"""Signed copies of the chains' heads, kept outside the database.

Whoever can write to the database could rebuild a whole chain. A checkpoint shows that they did.
"""

import json
import uuid
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils import timezone

from audit.models import AuditChain
from common import signatures

# A chain's key to the digests that were signed for each place in it.
Anchors = dict[str, dict[int, set[str]]]


def write(sign: Callable[[Any], dict[str, Any]], trusted: Iterable[str]) -> Path | None:
    """Sign the heads that no checkpoint has yet. None when there are none."""
    anchors, _damaged = read(trusted)
    heads = {
        chain.key: {"seq": chain.seq, "head": chain.head}
        for chain in AuditChain.objects.filter(seq__gt=0)
        if chain.seq not in anchors.get(chain.key, {})
    }
    if not heads:
        return None
    now = timezone.now()
    envelope = sign({"time": now, "heads": heads})
    settings.CHECKPOINTS.mkdir(parents=True, exist_ok=True)
    path = settings.CHECKPOINTS / f"{now:%Y%m%dT%H%M%SZ}-{uuid.uuid4().hex[:8]}.json"
    # Renamed into place, so that an audit never reads half a file.
    partial = path.with_suffix(".part")
    partial.write_text(json.dumps(envelope))
    return partial.rename(path)


def read(trusted: Iterable[str]) -> tuple[Anchors, list[str]]:
    """What the checkpoints anchor, and the names of those that no trusted fingerprint signed."""
    anchors: Anchors = defaultdict(lambda: defaultdict(set))
    damaged = []
    envelopes = list(_envelopes())
    # After the files: `trusted` is a query, and a key may be added meanwhile.
    known = set(trusted)
    for name, envelope in envelopes:
        certificate = signatures.signer("checkpoint", envelope)
        if certificate is None or signatures.fingerprint(certificate) not in known:
            damaged.append(name)
            continue
        for key, place in envelope["body"]["heads"].items():
            anchors[key][place["seq"]].add(place["head"])
    return anchors, damaged


def _envelopes() -> Iterator[tuple[str, Any]]:
    for path in sorted(settings.CHECKPOINTS.glob("*.json")):
        try:
            yield path.name, json.loads(path.read_bytes())
        except ValueError:
            yield path.name, {}
