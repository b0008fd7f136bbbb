"""import-linter keeps the core from importing a method. This keeps it from naming one."""

import re
from pathlib import Path

from evaluations import registry
from tests.routes import names

CHECKOUT = Path(__file__).parents[2]
CORE = "common accounts audit jobs web evaluations scoring devices reports analysis labsite"
# A stored case without `method` is a levels case.
ALLOWED = {("evaluations/packs/__init__.py", '"levels"')}
# Every standard has a field of that name.
ALLOWED |= {("evaluations/own_method/reading.py", '"levels"')}
# A speech synthesiser's voice.
ALLOWED |= {
    (f"devices/{name}.py", '"voice"')
    for name in ("speech/synthesisers", "voices/forms", "voices/library")
}


def core_files():
    for folder in (*CORE.split(), "templates"):
        for path in (CHECKOUT / folder).rglob("*"):
            if path.suffix in (".py", ".html", ".typ") and "migrations" not in path.parts:
                yield path.relative_to(CHECKOUT).as_posix(), path.read_text()


def ways_to_name(spec):
    # Every standard has levels and every speaker a voice, so those words alone name no method.
    yield (
        rf"""["']{spec.id}["'/-]|methods[./]{spec.id}|has_{spec.id}"""
        if spec.id in ("levels", "voice")
        else rf"\b{spec.id}\b"
    )
    for kind in spec.adapters.keys() - {*registry.APPIUM, *registry.ACOUSTIC, *registry.HTTP}:
        # Not the publisher in a model's name.
        yield rf"\b{kind}\b(?!/)"
    for route in names(f"{spec.package}.urls"):
        yield rf"""(\{{% url |reverse\(|redirect\()["']{route}["']"""


def test_the_cores_source_and_templates_name_no_method():
    ways = [way for spec in registry.installed().values() for way in ways_to_name(spec)]
    naming = re.compile("|".join(ways))
    found = {(name, each[0]) for name, text in core_files() for each in naming.finditer(text)}
    assert found == ALLOWED, str(sorted(found ^ ALLOWED))
