"""A workbook's number or date as its spreadsheet shows it (ECMA-376, 18.8.30 and 18.8.31)."""

import calendar
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import lru_cache

# A workbook gives these by number. Its dates follow the reader's locale, here the Chinese.
_BUILT_IN = {
    **{1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00"},
    **{12: "# ?/?", 13: "# ??/??", 14: "yyyy/m/d", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy"},
    **{18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 22: "yyyy/m/d h:mm"},
    **{45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0", 31: "yyyy年m月d日", 30: "m-d-yy"},
    **{32: "h时mm分", 33: "h时mm分ss秒"},
    **dict.fromkeys((5, 6), "¥#,##0;¥-#,##0"),
    **dict.fromkeys((7, 8), "¥#,##0.00;¥-#,##0.00"),
    **dict.fromkeys((37, 38), "#,##0;-#,##0"),
    **dict.fromkeys((39, 40), "#,##0.00;-#,##0.00"),
    **dict.fromkeys((27, 36, 50, 52, 57), "yyyy年m月"),
    **dict.fromkeys((28, 29, 51, 53, 54, 58), "m月d日"),
    **dict.fromkeys((34, 55), "上午/下午h时mm分"),
    **dict.fromkeys((35, 56), "上午/下午h时mm分ss秒"),
}
_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^-\]]*)[^\]]*\]'
    r"|(?P<code>(?i:general|am/pm|y+|m+|d+|h+|s+(?:\.0+)?|a{3,4}|\[(?:h+|m+|s+)\])|上午/下午|[%;]"
    r"|(?:[#0]+ )?\?+/\?+|[#0?][#0?,]*(?:\.[#0?]*)?(?:[Ee][-+]0+)?|\.[#0?]+)"
    r"|(?P<unknown>\[(?:[<>=]|DBNum)[^\]]*\])|[_*].|\[[^\]]*\]|(?P<literal>.)"
)
# The text, and whether it is a code to fill in.
Token = tuple[str, bool]


@dataclass(frozen=True, slots=True)
class Formatted:
    """A cell whose text is not its stored value."""

    # A number, or a date or time in ISO form.
    value: object
    # A format's code or built-in number. An ODS file holds the text itself.
    format: str | int = ""
    text: str | None = None
    # For a date or time, the seconds from 0001-01-01.
    seconds: Decimal | None = None

    def __str__(self) -> str:
        if self.text is not None:
            return self.text
        with suppress(ArithmeticError, LookupError, ValueError):
            sections = _sections(self.format)
            if self.seconds is not None:
                return _moment(Decimal(self.seconds), sections[0]).strip()
            return _number(Decimal(str(self.value)), sections).strip()
        return str(self.value)

    @property
    def is_percentage(self) -> bool:
        return self.seconds is None and str(self).endswith("%")


@lru_cache(maxsize=256)
def _sections(format: str | int) -> list[list[Token]]:
    """For positive numbers, negative ones and zero. None for a format that is not understood."""
    sections: list[list[Token]] = [[]]
    for found in _TOKEN.finditer(_BUILT_IN[format] if isinstance(format, int) else format[:255]):
        if found["unknown"]:
            return []
        if found["code"] == ";":
            sections.append([])
        elif kind := found.lastgroup:
            sections[-1].append(
                (found[kind].lower() if kind == "code" else found[kind], kind == "code")
            )
    return sections


def _number(value: Decimal, sections: list[list[Token]]) -> str:
    place = 1 if value < 0 else 0 if value else 2
    own = place < len(sections)
    tokens = sections[place if own else 0]
    codes = [text for text, is_code in tokens if is_code and text != "%"]
    if len(codes) > 1 or not (codes or (own and place)):
        raise ValueError
    size = abs(value) * 100 ** tokens.count(("%", True))
    shown = (_digits(size, text) if is_code and text != "%" else text for text, is_code in tokens)
    return ("-" if value < 0 and not own else "") + "".join(shown)


def _digits(size: Decimal, code: str) -> str:
    if code == "general":
        return format(size.normalize(), "f")
    if "/" in code:
        near = Fraction(size).limit_denominator(10 ** len(code.partition("/")[2]) - 1)
        units, part = divmod(near, 1) if " " in code else (0, near)
        return " ".join(str(each) for each in (units, part) if each) or "0"
    if code[0] not in "#0?.":
        raise ValueError
    mantissa, scientific, _exponent = code.partition("e")
    whole, _point, decimals = mantissa.partition(".")
    if scientific:
        return f"{float(size):.{len(decimals)}E}"
    size /= 1000 ** (len(whole) - len(whole.rstrip(",")))
    rounded = size.quantize(Decimal(1).scaleb(-len(decimals)), ROUND_HALF_UP)
    before, _point, after = format(rounded, ",f" if "," in whole.strip(",") else "f").partition(".")
    before = before.lstrip("0").zfill(whole.count("0"))
    after = after.rstrip("0").ljust(decimals.count("0"), "0")
    return f"{before}.{after}" if after else before


def _moment(seconds: Decimal, tokens: list[Token]) -> str:
    codes = [text for text, is_code in tokens if is_code]
    places = max(len(code.partition(".")[2]) for code in codes)
    whole, part = divmod(seconds.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP), 1)
    time = datetime.min + timedelta(seconds=int(whole))  # noqa: DTZ901
    twelve = "am/pm" in codes or "上午/下午" in codes
    words = {
        "am/pm": "PM" if time.hour > 11 else "AM",
        "上午/下午": "下午" if time.hour > 11 else "上午",
        "mmm": calendar.month_abbr[time.month],
        "mmmm": calendar.month_name[time.month],
        "ddd": calendar.day_abbr[time.weekday()],
        "dddd": calendar.day_name[time.weekday()],
        "aaa": "一二三四五六日"[time.weekday()],
        "aaaa": "星期" + "一二三四五六日"[time.weekday()],
        "yy": f"{time.year % 100:02}",
    }
    fields = {
        **{"y": time.year, "m": time.month, "d": time.day, "s": time.second},
        **{"h": (time.hour + 11) % 12 + 1 if twelve else time.hour},
        **{"[h": whole // 3600, "[m": whole // 60, "[s": whole},
    }
    filled = []
    for n, code in enumerate(codes):
        letters, point, _zeros = code.partition(".")
        # An m is minutes after hours or before seconds.
        clock = "h" in "".join(codes[n - 1 : n]) or "".join(codes[n + 1 : n + 2]).startswith("s")
        value = time.minute if code[0] == "m" and clock else fields.get(code[: 1 + ("[" in code)])
        if value is None and code not in words:
            raise ValueError
        digits = str(value).zfill(len(letters.strip("[]"))) + (str(part)[1:] if point else "")
        filled.append(words.get(code, digits))
    rest = iter(filled)
    return "".join(next(rest) if is_code else text for text, is_code in tokens)
