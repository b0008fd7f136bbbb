"""Django's translations alone, which the lab's readers and explanations use."""

import os
from contextlib import AbstractContextManager

from django.apps import apps
from django.conf import settings
from django.utils import translation

from common.errors import translate_with
from labsite.home import ASSETS

_VARIABLES = ("GRADELAB_LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


def of_the_user() -> AbstractContextManager[object]:
    if not settings.configured:
        settings.configure(LANGUAGE_CODE="en", LOCALE_PATHS=[ASSETS / "locale"], TIME_ZONE=None)
        apps.populate([])
        translate_with(
            translation.gettext, lambda: translation.override(translation.get_language())
        )
    named = next(filter(None, map(os.getenv, _VARIABLES)), "")
    return translation.override("zh-hans" if named.lower().startswith("zh") else "en")
