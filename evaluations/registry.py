"""The installed methods, from the entry point group `gradelab.methods`. No Django.

docs/methods.md says how to write one.
"""

import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

from common.errors import Refusal

# The adapters that methods share.
APPIUM = {"appium": "devices.adapters.phones:Phone"}
ACOUSTIC = {"acoustic": "devices.adapters.acoustic:AcousticDevice"}
HTTP = {"http": "devices.adapters.http:HttpService"}


class NotInstalled(Refusal):
    """Stored work, a pack or a bundle needs a method that this installation lacks."""


@dataclass(frozen=True, kw_only=True)
class MethodSpec:
    """Code is named as `module:name`, so that it is imported only when it is used."""

    id: str
    # Its Django app. The modules `hooks`, `urls`, `api`, `cli` and `demo`, and the folders
    # `packs`, `templates` and `static`, are found there by name.
    package: str
    # Subclasses of `Standard` and of `CaseBase`.
    standard: str
    case: str
    # By the name that packs give, `ID-VERSION`. A released one stays, and keeps its results.
    graders: Mapping[str, str]
    # The judgements that a verifier repeats, by dimension and then by their scorer's version.
    scorers: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    # Those that serve it, by kind of device: its own, and any of `APPIUM`, `ACOUSTIC` and `HTTP`.
    adapters: Mapping[str, str] = field(default_factory=dict)
    # Classes of ASGI application that answer before Django does, by the start of the path.
    gateways: Mapping[str, str] = field(default_factory=dict)
    # For `gradelab eval`: a subclass of `Evaluator`, and the kinds of endpoint, the usual first.
    evaluator: str = ""
    # Its `evaluations.writing.hooks.Writing`, if its cases can be generated.
    writing: str = ""
    endpoints: Sequence[str] = ()
    # Its place in lists. A command that names no standard takes the first method's.
    order: int = 100

    @property
    def folder(self) -> Path:
        return Path(import_module(self.package).__path__[0])

    def module(self, name: str) -> ModuleType | None:
        dotted = f"{self.package}.{name}"
        return import_module(dotted) if find_spec(dotted) else None


@cache
def installed() -> Mapping[str, MethodSpec]:
    specs = (getattr(import_module(module), name) for module, name in _entry_points())
    return {spec.id: spec for spec in sorted(specs, key=lambda spec: (spec.order, spec.id))}


def _entry_points() -> Iterator[tuple[str, str]]:
    """As `importlib.metadata` finds them, which would make every command a third slower."""
    by_package: dict[str, Path] = {}
    for folder in sys.path:
        for file in Path(folder).glob("*-info/entry_points.txt"):
            by_package.setdefault(file.parent.stem.partition("-")[0].lower(), file)
    for file in by_package.values():
        group = file.read_text("utf-8").partition("[gradelab.methods]")[2].partition("\n[")[0]
        yield from re.findall(r"^[^#\n]+= *([\w.]+) *: *(\w+)", group, re.MULTILINE)


def spec_of(method: str) -> MethodSpec:
    if spec := installed().get(method):
        return spec
    raise NotInstalled(f"The method “{method}” is not installed here. Install its package.")


def modules(name: str) -> list[ModuleType]:
    """That module of each method that has it."""
    return [module for spec in installed().values() if (module := spec.module(name))]
