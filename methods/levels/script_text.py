"""A case's script as the YAML that the editor and a spreadsheet's cell hold."""

from collections.abc import Collection, Mapping
from typing import Any

from django.utils.translation import gettext as _
from pydantic import TypeAdapter, ValidationError

from common import yaml_text
from common.errors import FieldRefusal, Refusal
from evaluations.packs.script import Script

_SCRIPT: TypeAdapter[Script] = TypeAdapter(Script)


def write(script: Script) -> str:
    steps = [step.model_dump(mode="json", exclude_defaults=True) for step in script]
    return yaml_text.dump(steps) if steps else ""


def read(text: str) -> Script:
    try:
        script = _SCRIPT.validate_python(yaml_text.load(text) or ())
    except ValidationError as error:
        raise Refusal(_explain(error.errors()[0])) from error
    # Written out it may be longer than as typed, and an export must import again.
    if len(write(script)) > yaml_text.MOST_CHARACTERS:
        raise Refusal(_("This is longer than %d characters.") % yaml_text.MOST_CHARACTERS)
    return script


def require_files(script: Script, names: Collection[str]) -> None:
    for number, step in enumerate(script, 1):
        if (file := getattr(step, "file", "")) and file not in names:
            message = _("The case has no file “%s”. Add it in the case editor.") % file
            raise FieldRefusal("script", _at(number, message))


def _explain(error: Mapping[str, Any]) -> str:
    place, message = error["loc"], yaml_text.fault(error)
    if not place:
        return _("Write at most 100 steps, each on a line like “- {do: open}”.")
    path = "do" if "union_tag" in error["type"] else ".".join(map(str, place[2:3]))
    return _at(place[0] + 1, f"{path}: {message}" if path else message)


def _at(number: int, message: str) -> str:
    return _("Step %(number)d: %(message)s") % {"number": number, "message": message}
