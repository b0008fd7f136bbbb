"""Cases that ask a library case's question in other words, and keep its answer and tests."""

from collections.abc import Sequence
from functools import partial

from evaluations.models import CaseVersion
from evaluations.writing.hooks import Ask, Piece, Written
from methods.coding.perturbations import perturb
from methods.coding.perturbations.prose import keeps_code
from methods.coding.rules.schema import CodingCase

_STYLES = {
    "typos": "with two or three typing mistakes",
    "synonyms": "with other words and another sentence structure",
    "punctuation": "with careless punctuation",
    "colloquial": "as someone would say it in a casual chat",
    "dialect": "in a regional dialect",
}
_INSTRUCTIONS = (
    "Rewrite `request` {style}, in the same language. Keep its meaning, and keep all code, names, "
    "numbers and quoted texts exactly. Do not answer it. Reply with only the rewritten request."
)


def pieces(*, versions: Sequence[str], kinds: Sequence[str], seed: int) -> list[Piece]:
    rows = CaseVersion.objects.filter(id__in=versions).order_by("case__key")
    return [partial(_write, row.parsed, kind, seed) for row in rows for kind in kinds]


def _write(case: CodingCase, kind: str, seed: int, ask: Ask | None) -> list[Written]:
    if ask:
        prompt = ask(_INSTRUCTIONS.format(style=_STYLES[kind]), {"request": case.prompt})
    else:
        names = "\n".join([case.stub, case.setup, case.tests, case.json_schema])
        prompt = perturb(case.prompt, kind, f"{seed}:{case.key}", code=names)
    if not (prompt.strip() and keeps_code(case.prompt, prompt)):
        return []
    fields = case.model_dump(mode="json", exclude={"key", "title"}, exclude_defaults=True)
    return [Written({**fields, "prompt": prompt}, f"{case.key}: {case.prompt}")]
