"""What a method supplies so that its cases can be generated. Its spec names one `Writing`."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext as _

from common.errors import Refusal
from evaluations import registry
from evaluations.packs.schema import Standard
from evaluations.writing.models import Judge
from web.pages import Words

MAX_CASES = 500
# Of the method's class of case. A draft's may be incomplete.
Fields = Mapping[str, Any]
# (instructions, data): a model's answer, which is empty unless it is whole.
Ask = Callable[[str, Mapping[str, str]], str]


@dataclass(frozen=True)
class Written:
    fields: dict[str, Any]
    source: str = ""


# One piece of a batch's work. It gets None where no model helps.
Piece = Callable[[Ask | None], list[Written]]


class Way(NamedTuple):
    # A subclass of `BatchForm`.
    form: Any
    # Takes the form's own fields.
    pieces: Callable[..., list[Piece]]


@dataclass(frozen=True, kw_only=True)
class Writing:
    # By `Batch.Way`.
    ways: Mapping[str, Way]
    # What a case asks, so that nothing is drafted twice.
    question: Callable[[Fields], object]
    # A draft's labelled texts, for its reviewer.
    shown: Callable[[Fields], Sequence[tuple[Words, str]]]
    # (fields, **options): its cleaned data replaces those of a draft's fields.
    draft_form: Callable[..., forms.Form]
    # What a person must still add to a draft, in a sentence, or "".
    lacking: Callable[[Fields], str]
    # (standard, case): refuses a well-formed case that must not enter the library.
    check: Callable[[Any, Any], None] = lambda standard, case: None
    # What approval checks, beside the button.
    check_note: Words = ""
    # How to reach a registered model. Any method that has this lends it to the others.
    asking: Callable[[Judge], AbstractContextManager[Ask]] | None = None


def writing_of(standard: Standard) -> Writing | None:
    named = registry.spec_of(standard.method).writing
    return resolve_name(named) if named else None


def asking(writer: Judge) -> AbstractContextManager[Ask]:
    for spec in registry.installed().values():
        if spec.writing and (connect := resolve_name(spec.writing).asking):
            return connect(writer)
    raise Refusal(_("No installed method can reach this model."))


def storable(text: str) -> str:
    return text.replace("\0", "").encode(errors="replace").decode()
