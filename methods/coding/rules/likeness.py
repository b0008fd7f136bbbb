"""RoES of a whole reply, as a run records it and the verifier repeats it."""

from decimal import Decimal
from functools import partial
from typing import Any

from common.errors import Refusal
from methods.coding.rules import replies, roes
from methods.coding.rules.replies import stubs, v1
from methods.coding.rules.schema import CODE_LANGUAGES, CodingCase


def applies(case: CodingCase) -> bool:
    return case.language in CODE_LANGUAGES and not case.threat


def code_in(case: CodingCase, reply: str, version: str = "2") -> str:
    """The whole program that a reply gives, as that version of the scorer reads it."""
    if version == "1":
        code = v1.extract_code(reply, case.language, case.entry_point)
    else:
        code = replies.read(reply).code(case.language, case.entry_point)
    return stubs.program(code, case.language, stub=case.stub, entry_point=case.entry_point)


def rescore(
    _standard: object, _conventions: object, case: CodingCase, output: str, version: str = "2"
) -> tuple[dict[str, Any], dict[str, str]]:
    try:
        sides = code_in(case, case.reference, version), code_in(case, output, version)
        found = roes.roes(*sides, case.language, stub=case.stub)
    except Refusal:
        # The reference was read before the question was asked, so the answer is past the limits.
        return {"score": Decimal(0), "too_long": True}, roes.scorer(case.language, version)
    names = ("score", "recall", "similarity", "edits")
    return {name: getattr(found, name) for name in names}, roes.scorer(case.language, version)


rescore_v1 = partial(rescore, version="1")
