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
from evaluations import registry
from evaluations.packs.schema import CaseBase, Standard, method_of_grader


def names() -> list[str]:
    """Of the standards that the installed methods ship. Commands take the first by default."""
    return list(_folders())


@cache
def _folders() -> dict[str, Path]:
    specs = registry.installed().values()
    first, *others = (p.parent for spec in specs for p in spec.folder.glob("packs/*/standard.yaml"))
    return {each.name: each for each in (first, *sorted(others, key=lambda each: each.name))}


def folder(name: str) -> Path:
    return _folders()[name]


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
    spec = registry.spec_of(method_of_grader(content["grader"]))
    return _class_named(spec.standard).model_validate(content)


def case_class(method: str) -> type[CaseBase]:
    return _class_named(registry.spec_of(method).case)


def parse_case(content: Mapping[str, Any]) -> Any:
    """A stored case, as its method's class. One without `method` is in the first format."""
    return case_class(content.get("method", "levels")).model_validate(content)


_class_named = cache(resolve_name)


@cache
def load_cases(name: str) -> tuple[Any, ...]:
    scripts = {
        key: script
        for path in (folder(name) / "scripts").glob("*.yaml")
        for key, script in _read(path).items()
    }
    schema = case_class(load_standard(name).method)
    # Thousands of cases load many times faster as JSON Lines.
    lines = (
        line
        for path in sorted((folder(name) / "cases").glob("*.jsonl"))
        for line in path.read_bytes().splitlines()
        if line.strip()
    )
    written = tuple(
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
    return (*written, *map(schema.model_validate_json, lines))


def material_path(name: str, file: str) -> Path:
    return folder(name) / "materials" / file


def _material(name: str, file: str) -> dict[str, str]:
    content = material_path(name, file).read_bytes()
    return {"name": file, "sha256": hashlib.sha256(content).hexdigest()}


def _read(path: Path) -> Any:
    return yaml.load(path.read_bytes(), Loader=yaml.CSafeLoader)
