"""The system's own notes are stored in both languages, and shown in the reader's.

Both go into the one text, so that a record's digest covers whatever a report may print.
"""

from django.utils import translation

from common.errors import worded

_LANGUAGES = ("zh-hans", "en")
# A reader that knows nothing of this sees two lines: U+2063 is an invisible separator.
_BETWEEN = "\n\u2063"


def in_both(text: object, most: int | None = None) -> str:
    """To store, with at most so many characters in each. A plain text is stored once."""
    versions = []
    for language in _LANGUAGES:
        with translation.override(language):
            versions.append(worded(text).replace(_BETWEEN, "\n")[:most])
    return _BETWEEN.join(dict.fromkeys(versions))


def for_reader(stored: str) -> str:
    """A person's note, or one that was stored in one language, is shown as it is."""
    chinese, _between, english = stored.partition(_BETWEEN)
    return chinese if (translation.get_language() or "").startswith("zh") else english or chinese
