"""Signed copies of the chains' heads, kept outside the database.

Whoever can write to the database could rebuild a whole chain. A checkpoint shows that they did.
"""

import json
import uuid
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils import timezone

from accounts import keyring
from accounts.models import Lab, SigningKey
from audit.models import AuditChain
from common import signatures

# A chain's key to the digests that were signed for each place in it.
Anchors = dict[str, dict[int, set[str]]]


def write() -> Path | None:
    """Sign the heads that no checkpoint has yet. None when there are none."""
    if not Lab.objects.exists():
        return None
    key = keyring.current()
    anchors, _damaged = read()
    heads = {
        chain.key: {"seq": chain.seq, "head": chain.head}
        for chain in AuditChain.objects.filter(seq__gt=0)
        if chain.seq not in anchors.get(chain.key, {})
    }
    if not heads:
        return None
    now = timezone.now()
    envelope = keyring.sign("checkpoint", {"time": now, "heads": heads}, key)
    settings.CHECKPOINTS.mkdir(parents=True, exist_ok=True)
    path = settings.CHECKPOINTS / f"{now:%Y%m%dT%H%M%SZ}-{uuid.uuid4().hex[:8]}.json"
    # Renamed into place, so that an audit never reads half a file.
    draft = path.with_suffix(".part")
    draft.write_text(json.dumps(envelope))
    return draft.rename(path)


def read() -> tuple[Anchors, list[str]]:
    """What the checkpoints anchor, and the names of those that no key of the lab signed."""
    anchors: Anchors = defaultdict(lambda: defaultdict(set))
    damaged = []
    envelopes = list(_envelopes())
    known = set(SigningKey.objects.values_list("fingerprint", flat=True))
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
