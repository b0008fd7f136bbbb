"""Reading what a program sends, within limits."""

import json
import re
from collections.abc import Mapping
from datetime import datetime
from decimal import Decimal
from typing import IO, Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser
from rest_framework.utils.json import strict_constant

from accounts import numbering
from labsite.api.errors import TooLarge

MAX_BYTES = 2**20
MAX_DEPTH = 8
# No database keeps NUL or half of a surrogate pair.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class LimitedJSON(JSONParser):
    most_bytes = MAX_BYTES

    def parse(self, stream: IO[Any], media_type: Any = None, parser_context: Any = None) -> Any:
        text = stream.read(self.most_bytes + 1)
        if len(text) > self.most_bytes:
            raise TooLarge(_("A JSON body can be %d MB at most.") % (self.most_bytes // 2**20))
        try:
            body = json.loads(text, parse_float=Decimal, parse_constant=strict_constant)
        except RecursionError:
            raise _too_deep() from None
        except ArithmeticError:
            raise ParseError(_("A number in the body is too large.")) from None
        except ValueError as error:
            raise ParseError(_("The body is not valid JSON: %s") % error) from None
        _check(body, 1)
        if not isinstance(body, dict):
            raise ParseError(_("The body must be a JSON object."))
        return body


def _check(value: Any, depth: int) -> None:
    if isinstance(value, str) and _UNSTORABLE.search(value):
        raise ParseError(_("A text in the body holds NUL or half of a surrogate pair."))
    if isinstance(value, dict | list):
        if depth > MAX_DEPTH:
            raise _too_deep()
        for inner in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(inner, depth + 1)


def _too_deep() -> ParseError:
    return ParseError(_("JSON can be nested %d deep at most.") % MAX_DEPTH)


class Input(serializers.Serializer):
    """Refuses an unknown field: misspelt and ignored, it would change what a request does."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping) and (unknown := [n for n in data if n not in self.fields]):
            message = _("There is no such field.")
            raise serializers.ValidationError({name[:40]: [message] for name in unknown})
        return super().to_internal_value(data)


class Reason(Input):
    reason = serializers.CharField(max_length=2000)


class Remark(serializers.CharField):
    """A person's words, which may be left out."""

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=2000, required=False, allow_blank=True, **options)


class LimsNumber(serializers.CharField):
    def __init__(self) -> None:
        hint = "From your LIMS, in place of the pattern's. Required if the lab has chosen so."
        super().__init__(max_length=numbering.MAX_LENGTH, required=False, help_text=hint)


class Moment(serializers.DateTimeField):
    """A time with its offset. Without one, nobody knows which clock the sender meant."""

    def enforce_timezone(self, value: datetime) -> datetime:
        if value.tzinfo is None:
            raise serializers.ValidationError(_("Give the time with its offset, such as +08:00."))
        return super().enforce_timezone(value)
