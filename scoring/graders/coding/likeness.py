"""RoES of a whole reply, as a run records it and the verifier repeats it."""

from decimal import Decimal
from typing import Any

from accounts.errors import Refusal
from evaluations.packs.coding import CODE_LANGUAGES, CodingCase
from scoring import execution
from scoring.metrics import roes


def applies(case: CodingCase) -> bool:
    return case.language in CODE_LANGUAGES and not case.threat


def code_in(case: CodingCase, reply: str) -> str:
    code = execution.extract_code(reply, case.language, case.entry_point)
    return execution.program(code, case.language, stub=case.stub, entry_point=case.entry_point)


def rescore(
    _standard: object, _conventions: object, case: CodingCase, output: str
) -> tuple[dict[str, Any], dict[str, str]]:
    try:
        sides = code_in(case, case.reference), code_in(case, output)
        found = roes.roes(*sides, case.language, stub=case.stub)
    except Refusal:
        # The reference was read before the question was asked, so the answer is past the limits.
        return {"score": Decimal(0), "too_long": True}, roes.scorer()
    names = ("score", "recall", "similarity", "edits")
    return {name: getattr(found, name) for name in names}, roes.scorer()
