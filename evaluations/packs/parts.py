"""The base of everything in a pack, and its two-language text."""

from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, StringConstraints, model_validator

from common.errors import gettext as _

Prose = Annotated[str, StringConstraints(max_length=20_000)]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)


class Text(Part):
    """A text in Chinese, English or both."""

    zh: Prose = ""
    en: Prose = ""

    @model_validator(mode="after")
    def _has_a_language(self) -> Self:
        if not (self.zh or self.en):
            raise ValueError(_("Write it in Chinese, in English or in both."))
        return self

    def get(self, language: str) -> str:
        return (self.zh or self.en) if language.startswith("zh") else (self.en or self.zh)
