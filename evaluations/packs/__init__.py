"""The standards that ship with GradeLab, one folder each. Nothing here needs Django.

`evaluations.standards` adds those that the lab has published.
"""

import hashlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import yaml

from common.errors import Refusal
from common.errors import gettext as _
from evaluations.packs.schema import CaseBase, CaseContent, Standard, method_of_grader

_ROOT = Path(__file__).parent
EXAMPLE = _ROOT / "example.yaml"
# Besides `levels`. Each has a schema here, a grader, and an app under `methods`.
METHODS = ("messaging", "robots", "voice", "coding")


def names() -> list[str]:
    """The phones' standard, which commands take by default, comes first."""
    return list(_names())


@cache
def _names() -> list[str]:
    found = (path.parent.name for path in _ROOT.glob("*/standard.yaml"))
    return sorted(found, key=lambda name: (name != "gbz-177.3", name))


def folder(name: str) -> Path:
    return _ROOT / name


@cache
def load_standard(name: str) -> Standard:
    if name not in names():
        known = {"name": name, "names": ", ".join(names())}
        raise Refusal(_("There is no standard “%(name)s”. Choose from: %(names)s.") % known)
    content = _read(folder(name) / "standard.yaml")
    # `wording` only holds YAML anchors for requirements that recur at several levels.
    content.pop("wording", None)
    if (folder(name) / "tasks.yaml").exists():
        content["tasks"] = _read(folder(name) / "tasks.yaml")
    return parse_standard(content)


def parse_standard(content: Mapping[str, Any]) -> Standard:
    method = method_of_grader(content["grader"])
    return (Standard if method == "levels" else _schema(method, "Standard")).model_validate(content)


def case_class(method: str) -> type[CaseBase]:
    return CaseContent if method == "levels" else _schema(method, "Case")


def parse_case(content: Mapping[str, Any]) -> Any:
    """A stored case, as its method's class."""
    return case_class(content.get("method", "levels")).model_validate(content)


@cache
def _schema(method: str, part: str) -> Any:
    if method not in METHODS:
        raise ValueError(f"there is no method {method!r}")
    return resolve_name(f"evaluations.packs.{method}:{method.title()}{part}")


@cache
def load_cases(name: str) -> tuple[Any, ...]:
    scripts = {
        key: script
        for path in (folder(name) / "scripts").glob("*.yaml")
        for key, script in _read(path).items()
    }
    schema = case_class(load_standard(name).method)
    return tuple(
        schema.model_validate(
            {
                **case,
                "materials": [_material(name, file) for file in case.get("materials", [])],
                **({"script": scripts[case["key"]]} if case["key"] in scripts else {}),
            }
        )
        for path in sorted((folder(name) / "cases").glob("*.yaml"))
        for case in _read(path)
    )


def material_path(name: str, file: str) -> Path:
    return folder(name) / "materials" / file


def _material(name: str, file: str) -> dict[str, str]:
    content = material_path(name, file).read_bytes()
    return {"name": file, "sha256": hashlib.sha256(content).hexdigest()}


def _read(path: Path) -> Any:
    return yaml.load(path.read_bytes(), Loader=yaml.CSafeLoader)
