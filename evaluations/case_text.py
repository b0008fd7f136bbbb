"""A case as YAML."""

from pydantic import ValidationError

from common import yaml_text
from common.errors import Refusal
from evaluations import packs
from evaluations.packs.schema import CaseBase, Standard


def write(content: CaseBase) -> str:
    """Without its files, which the form keeps apart."""
    fields = content.model_dump(mode="json", exclude_defaults=True, exclude={"materials"})
    return yaml_text.dump(fields)


def read(standard: Standard, text: str) -> CaseBase:
    try:
        return packs.case_class(standard.method).model_validate(yaml_text.load(text))
    except ValidationError as error:
        raise Refusal(explain(error)) from error


def explain(error: ValidationError) -> str:
    first = error.errors()[0]
    place = yaml_text.place(first)
    return f"{place}: {yaml_text.fault(first)}" if place else yaml_text.fault(first)
