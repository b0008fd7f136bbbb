"""A code case, its answer and why it failed, as plain text."""

from django.utils.translation import gettext as _

from methods.coding import labels
from methods.coding.rules import answers
from methods.coding.rules.answers import CodeAnswer
from methods.coding.rules.replies import read
from methods.coding.rules.schema import CodingCase, CodingStandard
from methods.coding.services import prompts
from scoring.graders.records import AttemptRecord
from web.tags import colon


def failed_a_check(record: AttemptRecord) -> bool:
    checks = (call.value for call in record.calls.get(answers.CHECKS, ()))
    return any(check["empty"] or not all(check["passed"].values()) for check in checks)


def why_failed(standard: CodingStandard, answer: CodeAnswer) -> str:
    why, checks = labels.why(standard, answer), answer.checks or {}
    if not (answer.total and why and all(checks["passed"].values())) or checks["empty"]:
        return why
    names = {"score": labels.number(answer.total.score), "why": why}
    return _("The score of %(score)s is below the pass mark. Most was lost on: %(why)s") % names


def case_text(case: CodingCase) -> tuple[str, str]:
    expected = [(_("Reference answer"), case.reference), *labels.checks(case)]
    return (
        "\n\n".join(filter(None, [case.system, *prompts.turns(case)])),
        "\n\n".join(f"{label}{colon()}\n{text}" for label, text in expected if text),
    )


def actual(output: str) -> str:
    return read(output).answer
