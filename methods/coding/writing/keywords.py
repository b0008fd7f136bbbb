"""Cases from a template and the combinations of its keywords."""

from collections.abc import Mapping
from functools import partial

from django.utils.translation import gettext as _

from common.errors import Refusal
from evaluations.writing.hooks import Ask, Piece, Written
from evaluations.writing.keywords import Choice, choices, filled, placeholders, read_groups
from methods.coding.rules.replies.code import extract_code

_INSTRUCTIONS = (
    "You write reference answers for testing a code assistant. Give a correct and complete answer "
    "to `question`. If `language` is not text, give only the code."
)


def pieces(
    *, keywords: str, pairwise: bool, scenario: str, language: str, **templates: str
) -> list[Piece]:
    groups = read_groups(keywords)
    for name in groups.keys() - placeholders(templates["prompt"]):
        raise Refusal(_("The question does not use {%s}.") % name)
    fixed = {"scenario": scenario, "language": language}
    return [partial(_write, fixed, templates, choice) for choice in choices(groups, pairwise)]


def _write(
    fixed: Mapping[str, str], templates: Mapping[str, str], choice: Choice, ask: Ask | None
) -> list[Written]:
    fields = {**fixed, **{name: filled(text, choice) for name, text in templates.items()}}
    if ask and not fields.get("reference"):
        data = {"question": fields["prompt"], "language": fields["language"]}
        reply = ask(_INSTRUCTIONS, {**data, "database": fields.get("setup", "")})
        fields["reference"] = extract_code(reply, fields["language"], "")
    return [Written(fields, " · ".join(words for words, _code in choice.values()))]
