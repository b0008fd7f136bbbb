"""A case as flat fields, the shape in which both the editor and spreadsheets hold it."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _
from pydantic import TypeAdapter, ValidationError

from common import yaml_text
from common.errors import FieldRefusal, Refusal
from evaluations.packs.script import Script
from methods.levels.rules.schema import LevelsCase, LevelsStandard, case_problems, is_reserved

TEXTS = ("title", "preconditions", "instructions", "expected")
LISTS = ("requirements", "steps", "varies")
REFERENCES = ("reference", "reference_2", "reference_3", "reference_4", "reference_5")
CLIENT_KEY_LENGTH = 50
# No escape or indentation makes a script's character take 30 when it is written out.
_SURELY_SHORT = yaml_text.MOST_CHARACTERS // 30
_PLAIN = ("key", "side", "level", "scenario", "task", "kind", "time_limit", *LISTS)
_SAMPLE_FIELDS = {"task": "sample_task", "source": "source", "references": "reference"}
_SCRIPT: TypeAdapter[Script] = TypeAdapter(Script)


def unused(standard: LevelsStandard) -> set[str]:
    """The fields that no case of the standard can fill."""
    needs = {
        "side": standard.sides,
        "scenario": standard.scenarios,
        "task": standard.tasks,
        "steps": standard.steps,
        "kind": standard.kinds,
        "varies": standard.conditions,
        **dict.fromkeys(("sample_task", "source", *REFERENCES), standard.has_text_tasks),
    }
    return {name for name, held in needs.items() if not held}


def flatten(case: LevelsCase) -> dict[str, Any]:
    fields = {name: getattr(case, name) for name in _PLAIN}
    fields["script"] = write_script(case.script)
    for name in TEXTS:
        text = getattr(case, name)
        fields |= {f"{name}_zh": text.zh, f"{name}_en": text.en}
    if case.sample:
        fields |= {"sample_task": case.sample.task, "source": case.sample.source}
        fields |= zip(REFERENCES, case.sample.references, strict=False)
    return fields


def build(standard: LevelsStandard, fields: Mapping[str, Any], *, own: bool = False) -> LevelsCase:
    """Raises `FieldRefusal` for the first field that is wrong. `own` is for a client's case."""
    # Browsers and Windows end lines with CR LF; an unchanged case must stay unchanged.
    given = {
        name: value.replace("\r\n", "\n") if isinstance(value, str) else value
        for name, value in fields.items()
        if value not in ("", None)
    }
    data = {name: given[name] for name in (*_PLAIN, "materials") if name in given}
    for name in TEXTS:
        data[name] = {language: given.get(f"{name}_{language}", "") for language in ("zh", "en")}
    if "script" in fields:
        try:
            data["script"] = read_script(given.get("script", ""))
        except Refusal as refusal:
            raise FieldRefusal("script", str(refusal)) from refusal
        if own and data["script"]:
            raise FieldRefusal("script", _("Only the lab writes scripts. Leave this empty."))
    written = [name for name in REFERENCES if name in given]
    references = [given[name] for name in written]
    if references or "source" in given or "sample_task" in given:
        sample = {"task": given.get("sample_task"), "source": given.get("source", "")}
        data["sample"] = {**sample, "references": references}
    try:
        case = LevelsCase.model_validate(data)
    except ValidationError as error:
        raise _explain(error.errors()[0], written) from error
    _check_key(standard, case, own=own)
    for field, message in case_problems(standard, case, own_scenario=own):
        raise FieldRefusal("source" if field == "sample" else field, message)
    return case


def _check_key(standard: LevelsStandard, case: LevelsCase, *, own: bool) -> None:
    if own:
        if len(case.key) > CLIENT_KEY_LENGTH:
            raise FieldRefusal("key", _("This is longer than %d characters.") % CLIENT_KEY_LENGTH)
    elif is_reserved(standard, case):
        raise FieldRefusal("key", _("This id is kept for a task or a client's case. Change it."))


def _explain(error: Mapping[str, Any], references: Sequence[str]) -> FieldRefusal:
    field, *inner = error["loc"]
    if field in TEXTS:
        field = f"{field}_{inner[0] if inner else 'zh'}"
    elif field == "sample":
        field = references[inner[1]] if inner[1:] else _SAMPLE_FIELDS[inner[0]]
    match error["type"]:
        case "value_error":
            message = str(error["ctx"]["error"])
        case "missing" | "too_short" | "string_too_short":
            message = _("This is needed.")
        case "string_too_long":
            message = _("This is longer than %d characters.") % error["ctx"]["max_length"]
        case "string_pattern_mismatch":
            message = _("Use letters, digits, dots and hyphens only.")
        case "literal_error":
            message = _("Write %s.") % error["ctx"]["expected"]
        case _ if field == "level":
            message = _("“%s” is not in this standard.") % error["input"]
        case _:
            message = _("Write a whole number from 1 to 86400.")
    return FieldRefusal(field, message)


def write_script(script: Script) -> str:
    """As the YAML that the editor and a spreadsheet's cell hold."""
    steps = [step.model_dump(mode="json", exclude_defaults=True) for step in script]
    return yaml_text.dump(steps) if steps else ""


def read_script(text: str) -> Script:
    try:
        script = _SCRIPT.validate_python(yaml_text.load(text) or ())
    except ValidationError as error:
        raise Refusal(_script_fault(error.errors()[0])) from error
    # Written out it may be longer than as typed, and an export must import again.
    if len(text) > _SURELY_SHORT and len(write_script(script)) > yaml_text.MOST_CHARACTERS:
        raise Refusal(_("This is longer than %d characters.") % yaml_text.MOST_CHARACTERS)
    return script


def require_files(script: Script, names: Collection[str]) -> None:
    for number, step in enumerate(script, 1):
        if (file := getattr(step, "file", "")) and file not in names:
            message = _("The case has no file “%s”. Add it to the case's files.") % file
            raise FieldRefusal("script", _at_step(number, message))


def _script_fault(error: Mapping[str, Any]) -> str:
    place, message = error["loc"], yaml_text.fault(error)
    if not place:
        return _("Write at most 100 steps, each on a line like “- {do: open}”.")
    path = "do" if "union_tag" in error["type"] else ".".join(map(str, place[2:3]))
    return _at_step(place[0] + 1, f"{path}: {message}" if path else message)


def _at_step(number: int, message: str) -> str:
    return _("Step %(number)d: %(message)s") % {"number": number, "message": message}
