import json

import pytest

from methods.coding.planning import perturbed
from methods.coding.rules import likeness
from methods.coding.rules.schema import CodingCase
from methods.coding.services import prompts
from tests.methods.coding.coding_lab import STANDARD

HEAD = "from typing import List\n\n\ndef gap(xs: List[int], y: int) -> int:\n"
EXAMPLE = '\n    >>> gap([3], 1)\n    2\n    """\n'
STUB = f'{HEAD}    """Write a function that returns the distance,\n    given a list.{EXAMPLE}'
BODY = "    return xs[0] - y\n"
CASE = CodingCase(
    key="a", title={"en": "a"}, language="python", prompt="Complete it.", stub=STUB, reference=BODY
)


def score(answer, case=CASE):
    return likeness.rescore(None, None, case, answer)[0]["score"]


@pytest.mark.parametrize("answer", [BODY, STUB + BODY, "def gap(a, b):\n    return a[0] - b\n"])
def test_the_right_body_has_full_roes_however_the_stub_is_repeated(answer):
    assert score(answer) == 5


def test_a_helper_that_the_answer_repeats_costs_nothing():
    stub = "def half(x, by=2):\n    return x // by + 0\n\n\ndef f(x):\n"
    case = CASE.model_copy(update={"stub": stub, "reference": "    return half(x)\n"})
    assert score(stub + case.reference, case) == 5


def test_the_stub_earns_no_roes():
    # Of the reference's eight tokens, only the end of the block is there.
    assert score(STUB + "    pass\n") == score("    pass\n") == 5 / 8
    assert score("    return y[0] - xs\n") < 5
    fields = {"language": "javascript", "stub": "const f = (x) => {\n", "reference": "return x\n}"}
    assert round(score("throw 1\n}", CASE.model_copy(update=fields)) * 3) == 5


@pytest.mark.parametrize("kind", STANDARD.perturbations)
def test_a_stubs_description_is_perturbed_and_its_code_and_examples_are_not(kind):
    changed = perturbed(CASE, kind, 1)
    assert (changed.prompt, changed.stub != STUB) == (CASE.prompt, True)
    assert changed.stub.startswith(HEAD)
    assert changed.stub.endswith(EXAMPLE)


def test_a_judge_gets_the_reference_as_a_whole_function():
    asked = prompts.for_judge(STANDARD, STANDARD.conventions.judge_prompt, CASE, BODY)
    assert json.loads(asked[-1]["content"])["reference"].strip() == (STUB + BODY).strip()
