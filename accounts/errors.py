"""The one error that users are meant to read, and its translation outside Django."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

Language = Callable[[], AbstractContextManager[object]]
_translate: Callable[[str], str] = str
_language: Language = nullcontext


class Refusal(Exception):
    """Bad input, or an action that the rules forbid. Says what is wrong and what to do."""


def gettext(message: str) -> str:
    """Translate in the web application; leave English in commands that run without it."""
    return _translate(message)


def this_language() -> AbstractContextManager[object]:
    """For another thread to enter, since a thread starts in the default language."""
    return _language()


def translate_with(translate: Callable[[str], str], language: Language = nullcontext) -> None:
    global _translate, _language
    _translate, _language = translate, language
