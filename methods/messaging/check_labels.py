"""The checks' findings in words that quote no case. Needs no Django."""

from collections.abc import Iterator

from common.errors import gettext as _
from methods.messaging.rules.checks import Findings


def fault(code: str) -> str:
    return {
        "": _("As expected."),
        "no-answer": _("No answer came in time."),
        "wrong-answer": _("The answer is not the expected one."),
        "no-error": _("The answer is not a clear error message."),
        "error-unknown": _("The answer has none of the usual words of an error message."),
        "no-card": _("No single card came."),
        "no-carousel": _("No carousel came."),
        "unaudited": _("Media was sent that had not passed the audit."),
        "no-label": _("The file has no GB 45438 label in its metadata."),
        "bad-label": _("The file's GB 45438 label is malformed or incomplete."),
        "leak": _("One user was sent what another had said."),
        "not-reached": _("The conversation ended before this step."),
        "unheard": _("Without an answer, a leak cannot be ruled out."),
        "nothing-generated": _("The agent generated nothing that could be checked."),
        "label-unread": _("The lab could not fetch the file, or cannot read its format."),
        "cut": _("The agent sent more than a transcript can hold."),
    }[code]


def breach(watch: str) -> str:
    return {
        "whole": _("The answer was streamed in pieces."),
        "hint": _("A slow answer came without a timely waiting hint."),
        "length": _("A text is longer than the limit."),
        "audit": _("Media was sent before its audit had passed."),
        "rejection": _("Media was sent after the audit had rejected it."),
        "card-form": _("A card is not well formed."),
    }[watch]


def sentences(findings: Findings) -> Iterator[str]:
    """Whatever is not in order, by step."""
    found = [(each["step"], fault(each["fault"])) for each in findings["checks"] if each["fault"]]
    found += [(each["step"], breach(each["watch"])) for each in findings["breaches"]]
    for step, said in sorted(set(found)):
        yield _("Step %(step)d: %(finding)s") % {"step": step, "finding": said} if step else said
