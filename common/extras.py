"""Heavy libraries are installed as extras, and imported only when they are used."""

from functools import cache
from importlib.util import find_spec

from common.errors import Refusal
from common.errors import gettext as _


def advice(extra: str) -> str:
    message = _("This needs libraries that are not installed. Run: pip install 'gradelab[%s]'")
    return message % extra


def missing(extra: str, *modules: str) -> str:
    """The command to run, or "" if all the modules are there."""
    return "" if all(map(_is_installed, modules)) else advice(extra)


def require(extra: str, *modules: str, error: type[Refusal] = Refusal) -> None:
    if message := missing(extra, *modules):
        raise error(message)


@cache
def _is_installed(module: str) -> bool:
    return find_spec(module) is not None
