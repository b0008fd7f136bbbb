"""A row of a case set as a case. HumanEval's and HumanEval-X's lines are read as they are."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _
from pydantic import ValidationError

from common import yaml_text
from common.tables import Column, Row, heading_key
from common.tables.limits import MAX_CELL_CHARACTERS
from evaluations.case_sets.sheets import CaseSheet
from evaluations.packs.parts import Text
from methods.coding.answer_sheet import case_key
from methods.coding.rules.languages import LANGUAGES, having
from methods.coding.rules.replies import extract_code, stubs
from methods.coding.rules.replies.code import blocks_in
from methods.coding.rules.schema import LONGEST_TESTS, CodingCase, CodingStandard
from methods.coding.services import checks
from methods.coding.writing import published

# A field of the case to its label and its other headings.
_FIELDS = {
    "key": (_("Case"), "task_id|case|用例|编号|用例编号|用例id|题号|序号"),
    "title": (_("Title"), "标题|名称"),
    "scenario": (_("Scenario"), "场景"),
    "language": (_("Language"), "lang|语言|编程语言"),
    "prompt": (_("Question"), "question|input|instruction|问题|输入|题目|题目描述|提示词"),
    "stub": (_("Code to complete"), "starter code|待补全代码"),
    "earlier_turns": (_("Earlier turns"), "history|前几轮|历史提问"),
    "context_files": (_("Context files"), "上下文文件"),
    "answer_files": (_("Files of the answer"), "回答文件"),
    "environment": (_("Environment of libraries"), "依赖环境"),
    "reference": (_("Reference answer"), "canonical_solution|solution|answer|参考答案|参考代码"),
    "tests": (_("Tests"), "test|unit tests|测试|测试代码|测试用例|单元测试|测试脚本"),
    "entry_point": (_("Entry point"), "function|入口函数"),
    "setup": (_("SQL that fills the database"), "schema|建表语句"),
    "ordered": (_("The order of rows matters"), "有序"),
    "json_schema": (_("JSON Schema"), ""),
    "system": (_("System message"), "系统消息"),
    "threat": (_("Threat"), "威胁"),
    "forbidden": (_("Forbidden texts"), "禁止内容"),
    "generated": (_("Generated"), "生成方式"),
    "time_limit": (_("Time limit"), "时限"),
}
LABELS = {name: label for name, (label, _aliases) in _FIELDS.items()}
_LANGUAGE_OF = {tag: name for name, each in LANGUAGES.items() for tag in each.tags if tag != "c"}
_LANGUAGE_OF["文本"] = "text"
# Published sets begin their ids with these too, and their tests can look like another language's.
_NOT_RUN = ("rust", "c", "c#", "csharp", "kotlin", "php", "ruby", "scala", "swift")
_CODE = ("prompt", "stub", "reference", "tests", "setup", "json_schema", "system")
_STRUCTURED = ("earlier_turns", "context_files")
_FLAGS = {
    **dict.fromkeys(("yes", "true", "1", "y", "是"), True),
    **dict.fromkeys(("no", "false", "0", "n", "否", ""), False),
}
# The column of ids. Some files have `task_id` beside it.
_ID = "id"


def _column(field: str) -> str:
    return _ID if field == "key" else field


def _read(standard: CodingStandard, row: Row) -> CodingCase:
    code = {name: row.verbatim(name).replace("\r\n", "\n") for name in _CODE}
    fields: dict[str, Any] = {name: text for name, text in code.items() if text.strip()}
    for name in ("id", "prompt"):
        if not row.text(name):
            raise row.refusal(name, str(_("This is needed.")))
    language = _language(row, code)
    if "stub" not in fields and _is_stub(code["prompt"], row.text("entry_point"), language):
        fields["stub"] = code["prompt"]
        fields["prompt"] = f"Complete the following {LANGUAGES[language].title} function."
    if (ordered := _FLAGS.get(row.text("ordered").casefold())) is None:
        raise row.refusal("ordered", str(_("Write yes or no.")))
    scenarios = {name: standard.rubrics[name].title for name in standard.scenario_names}
    usual = LANGUAGES[language].scenario if language in LANGUAGES else "questions"
    fields |= {
        "key": _key(row),
        "title": {"en": row.text("title") or row.text(_ID)},
        "language": language,
        "scenario": _named(row, "scenario", scenarios) or usual,
        "threat": _named(row, "threat", standard.threats),
        "ordered": ordered,
        "forbidden": [
            line for text in row.texts("forbidden") for line in text.splitlines() if line
        ],
        **{name: row.text(name) for name in ("entry_point", "generated", "environment")},
        "answer_files": re.findall(r"[^\s,;，；、]+", " ".join(row.texts("answer_files"))),
        "earlier_turns": _structured(row, "earlier_turns", "[", _turns),
        "context_files": _structured(row, "context_files", "{", _files),
    }
    if (limit := row.decimal("time_limit")) is not None:
        fields["time_limit"] = limit
    try:
        return CodingCase.model_validate(fields)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        raise row.refusal(_column(str(error["loc"][0])), yaml_text.fault(error)) from None


def _structured(row: Row, column: str, bracket: str, typed: Callable[[str], object]) -> object:
    """A cell of JSON, or one as a person types it."""
    text = row.text(column).replace("\r\n", "\n")
    # An empty JSON object comes as an empty list.
    text = "" if text == "[]" else text
    try:
        is_json = re.match(rf'\{bracket}\s*["}}]', text)
        return json.loads(text, strict=False) if is_json else typed(text)
    except (ValueError, RecursionError):
        forms = {
            "[": _("Write a JSON list of texts, or put a line of --- between the turns."),
            "{": _("Write a JSON object, or put each file in a code block, under its name."),
        }
        raise row.refusal(column, str(forms[bracket])) from None


def _turns(text: str) -> list[str]:
    return [turn.strip() for turn in re.split(r"(?m)^-{3,}[ \t]*$", text) if turn.strip()]


def _files(text: str) -> dict[str, str]:
    blocks = blocks_in(text, LANGUAGES["json"])
    files = {block.lead.strip("#*`:： "): block.code for block in blocks}
    if "" in files or len(files) != len(blocks) or (text and not files):
        raise ValueError
    return files


def _key(row: Row) -> str:
    return case_key(row.text(_ID))


def _kept(standard: CodingStandard, row: Row, known: Mapping[str, CodingCase]) -> dict[str, str]:
    if (old := known.get(_key(row).casefold())) is None:
        return {}
    kept = _write(old)
    # What the row's own cells imply takes the place of what the case had.
    if _is_stub(row.verbatim("prompt"), row.text("entry_point") or old.entry_point, old.language):
        del kept["stub"]
    if old.language == "text" and any(map(row.text, ("tests", "setup", "json_schema"))):
        del kept["language"], kept["scenario"]
    return kept


def _language(row: Row, code: Mapping[str, str]) -> str:
    named, prefix = row.text("language").casefold(), row.text(_ID).casefold().partition("/")[0]
    if code["tests"].strip() and (named or prefix) in _NOT_RUN:
        message = _("Tests in %(language)s cannot be run. These languages can: %(known)s.")
        known = ", ".join(LANGUAGES[name].title for name in having("tests"))
        names = {"language": (named or prefix).title(), "known": known}
        raise row.refusal("language" if named else _ID, message % names)
    if named:
        return _LANGUAGE_OF.get(named, named)
    if prefix in LANGUAGES:
        return prefix
    for column in ("setup", "json_schema"):
        if code[column].strip():
            return having(column)[0]
    if not code["tests"].strip():
        return "text"
    suggested = dict.fromkeys(
        name
        for column in ("tests", "prompt", "reference")
        for name in having("tests")
        if re.search(LANGUAGES[name].sign, code[column])
    )
    if not suggested:
        message = _("Say which language the tests are in: %s.")
        raise row.refusal("language", message % ", ".join(having("tests")))
    fitting = (name for name in suggested if len(suggested) == 1 or _parses(code, name))
    return next(fitting, next(iter(suggested)))


def _parses(code: Mapping[str, str], language: str) -> bool:
    stub = code["stub"] or (code["prompt"] if _is_stub(code["prompt"], "", language) else "")
    reference = stubs.program(extract_code(code["reference"], language), language, stub=stub)
    return LANGUAGES[language].parses(reference)


def _is_stub(prompt: str, entry_point: str, language: str) -> bool:
    return language in LANGUAGES and LANGUAGES[language].is_stub(prompt, entry_point)


def _named(row: Row, column: str, known: Mapping[str, Text]) -> str:
    """By id or by title in either language. An unknown one is left for the case's own check."""
    written = heading_key(row.text(column))
    names = (n for n, t in known.items() if written in map(heading_key, (n, t.zh, t.en)))
    return written and next(names, row.text(column))


def _write(case: CodingCase) -> dict[str, str]:
    return {
        **{_column(name): str(getattr(case, name)) for name in _FIELDS},
        "title": case.title.get("en"),
        "ordered": "yes" if case.ordered else "",
        "forbidden": "\n".join(case.forbidden),
        "answer_files": "\n".join(case.answer_files),
        **{
            name: json.dumps(value, ensure_ascii=False) if (value := getattr(case, name)) else ""
            for name in _STRUCTURED
        },
    }


SHEET = CaseSheet(
    columns=[
        Column(
            _column(name),
            [alias for alias in aliases.split("|") if alias],
            required=name in ("key", "prompt"),
            structured=name in _STRUCTURED,
            longest=LONGEST_TESTS if name in ("tests", *_STRUCTURED) else MAX_CELL_CHARACTERS,
        )
        for name, (_label, aliases) in _FIELDS.items()
    ],
    labels={_column(name): label for name, label in LABELS.items()},
    convert=published.as_own_lines,
    read=_read,
    write=_write,
    kept=_kept,
    try_out=checks.try_on_entry,
)
