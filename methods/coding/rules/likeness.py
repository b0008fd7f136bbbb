"""RoES of a whole reply, as a run records it and the verifier repeats it."""

from decimal import Decimal
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from common.errors import Refusal
from methods.coding.rules import replies, roes
from methods.coding.rules.languages import LANGUAGES
from methods.coding.rules.replies import extract_code, stubs, v1
from methods.coding.rules.replies.files import extract_files
from methods.coding.rules.schema import CODE_LANGUAGES, CodingCase


def applies(case: CodingCase) -> bool:
    return case.language in CODE_LANGUAGES and bool(case.reference) and not case.threat


def code_in(case: CodingCase, reply: str, version: str = "2") -> str:
    """The whole program that a reply gives, as that version of the scorer reads it."""
    if case.answer_files:
        files = extract_files(replies.read(reply).answer, case.language, case.answer_files)
        return LANGUAGES[case.language].joined([*sources(case, files).values()])
    if version == "1":
        code = v1.extract_code(reply, case.language, case.entry_point)
    else:
        code = replies.read(reply).code(case.language, case.entry_point)
    return stubs.program(code, case.language, stub=case.stub, entry_point=case.entry_point)


def program_in(case: CodingCase, answer: str) -> tuple[str, dict[str, str]]:
    """The code that the tests reach, and the answer's other files."""
    if case.answer_files:
        files = extract_files(answer, case.language, case.answer_files)
        return files.pop(case.answer_files[0]), files
    code = extract_code(answer, case.language, case.entry_point)
    return stubs.program(code, case.language, stub=case.stub, entry_point=case.entry_point), {}


def reference_of(case: CodingCase) -> tuple[str, dict[str, str]]:
    return program_in(case, replies.read(case.reference).answer) if case.reference else ("", {})


def sources(case: CodingCase, files: dict[str, str]) -> dict[str, str]:
    """Those that end as the first file does, and so are in the case's language."""
    suffix = PurePosixPath(case.answer_files[0]).suffix
    return {name: text for name, text in files.items() if name.endswith(suffix)}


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
