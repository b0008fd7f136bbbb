"""The one place where a user's bytes become text."""

import math
import re
from collections.abc import Sequence
from zipfile import ZipInfo

from charset_normalizer import from_bytes

from common.errors import Refusal
from common.errors import gettext as _

ENCODINGS = ("utf_8", "utf_16", "gb18030")
# Between them, the everyday letters and signs of Europe and the Middle East.
_ALPHABETS = [f"cp{page}" for page in range(1250, 1259)]
_UTF_8_NAME = 0x800
_OPENING_FENCE = re.compile(r"(\s*+)```[\w-]*[ \t]*(?=[\r\n])")


def decode(
    content: bytes, file: str, encoding: str | None = None, among: Sequence[str] = ENCODINGS
) -> str:
    """In the encoding that the user named or, without one, the first of `among` that fits."""
    names = {"file": file, "encoding": encoding}
    if encoding:
        try:
            return content.decode(encoding).removeprefix("\ufeff")
        except (LookupError, ValueError):
            message = _("%(file)s cannot be read as “%(encoding)s”. Name another encoding.")
            raise Refusal(message % names) from None
    # How odd the text looks must not decide: a device's output may well be garbled.
    matches = from_bytes(
        content, cp_isolation=list(among), threshold=math.inf, preemptive_behaviour=False
    )
    if not matches:
        raise Refusal(
            _("%(file)s is not UTF-8, UTF-16 or GB18030. Save it as UTF-8, or name its encoding.")
            % names
        )
    best = min(matches, key=lambda one: among.index(one.encoding))
    if best.encoding == "utf_8" and "gb18030" in among and _is_hanzi(content):
        return content.decode("gb18030")
    return str(best).removeprefix("\ufeff")


def _is_hanzi(content: bytes) -> bool:
    """A few common Chinese characters can be valid UTF-8 too: 状态 gives two stray accents."""
    letters = content.translate(None, delete=bytes(range(128))).decode()
    if re.search("[^\0-\u07ff]", letters):
        return False
    odd = set(letters).difference(*(bytes(range(256)).decode(e, "ignore") for e in _ALPHABETS))
    return bool(odd) and "\ufffd" not in content.decode("gb2312", "replace")


def member_name(member: ZipInfo) -> str:
    name = member.filename if member.flag_bits & _UTF_8_NAME else respelled(member.filename)
    # PowerShell writes backslashes.
    return name.replace("\\", "/")


def respelled(name: str) -> str:
    """Chinese Windows and macOS leave a name's encoding unstated, which `zipfile` takes for DOS."""
    saved = name.encode("cp437", errors="replace")
    if name.isascii() or saved.decode("cp437") != name:
        return name
    return decode(saved, name, among=(*ENCODINGS, "cp437"))


def unfenced(text: str) -> str:
    """Without the code fence that comes along from a chat. Lines keep their numbers."""
    if opening := _OPENING_FENCE.match(text):
        body = text[opening.end() :].rstrip()
        if body.endswith(("\n```", "\r```")):
            return opening[1] + body.removesuffix("```")
    return text
