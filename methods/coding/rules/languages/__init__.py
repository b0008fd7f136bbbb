"""The languages that a case can be in. Each module here that sets `LANGUAGE` is one.

RoES rests on what they do, so a change to a released one needs a new version of that scorer.
"""

from importlib import import_module
from pkgutil import iter_modules

from methods.coding.rules.languages.base import Language

_MODULES = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
_FOUND: list[Language] = [module.LANGUAGE for module in _MODULES if hasattr(module, "LANGUAGE")]
LANGUAGES = {each.name: each for each in sorted(_FOUND, key=lambda each: (each.order, each.name))}


def having(field: str) -> tuple[str, ...]:
    """The languages whose cases can have this field."""
    return tuple(name for name, language in LANGUAGES.items() if field in language.fields)
