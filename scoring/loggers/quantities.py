"""What is measured in a room, in which units, and what an instrument can possibly show."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from common.caching import cached_property
from common.errors import Refusal
from common.errors import gettext as _

_PLACES = Decimal("0.001")
# Latin-1's “°C” and “°F” are also rare characters of GB18030, and are read as those.
_DEGREES = str.maketrans({"º": "°", "˚": "°", "癈": "°C", "癋": "°F", "篊": "°C", "篎": "°F"})


@dataclass(frozen=True, slots=True)
class Measurement:
    """What one instrument showed at one time, in °C, %, kPa, lx and dB."""

    time: datetime
    values: Mapping[str, Decimal]


def with_degrees(text: str) -> str:
    return text.translate(_DEGREES)


def folded(text: str) -> str:
    plain = text if text.isascii() else unicodedata.normalize("NFKC", with_degrees(text))
    return plain.casefold()


def word(pattern: str) -> re.Pattern[str]:
    """Latin letters may not run on; Chinese has no spaces to look for."""
    return re.compile(rf"(?:(?<![a-z])|(?![a-z]))(?:{pattern})(?:(?![a-z])|(?<![a-z]))")


@dataclass(frozen=True)
class Unit:
    symbol: str
    spellings: str
    factor: Decimal = Decimal(1)
    zero: Decimal = Decimal(0)

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return word(self.spellings)

    def convert(self, value: Decimal) -> Decimal:
        if self.factor == 1 and not self.zero:
            return value
        return rounded((value - self.zero) * self.factor)


@dataclass(frozen=True)
class Kind:
    names: re.Pattern[str]
    # The first is the one that readings are kept in.
    units: tuple[Unit, ...]
    lowest: int
    highest: int

    def unit_in(self, text: str) -> Unit | None:
        text = folded(text)
        # Longest first, so that the letter of "Room C (°F)" is not taken for its unit.
        found = [(len(m[0]), unit) for unit in self.units for m in unit.pattern.finditer(text)]
        return max(found, key=lambda pair: pair[0])[1] if found else None


QUANTITIES = {
    "temperature": Kind(
        word(r"temp(?:eratur[ea]?)?[cf]?|celsius|fahrenheit|温度|气温|室温|^t(?=\W*[cf]?\W*$)"),
        (
            Unit("°C", r"° ?c|deg(?:rees?)?[ ._]*c|celsius|摄氏度?|tempc|c(?=\W*$)"),
            Unit(
                "°F",
                r"° ?f|deg(?:rees?)?[ ._]*f|fahrenheit|华氏度?|tempf|f(?=\W*$)",
                Decimal(5) / 9,
                Decimal(32),
            ),
            Unit("K", r"kelvin|(?<=[(\[])k(?=[)\]])|^k$", zero=Decimal("273.15")),
        ),
        -273,
        2000,
    ),
    "humidity": Kind(
        word(r"hum(?:i|id|idity)?|r\.?h|湿度"), (Unit("%", r"% ?(?:rh)?|percent"),), 0, 110
    ),
    "pressure": Kind(
        word(r"press(?:ure)?|pres|baro(?:meter|metric)?|气压|压力|压强"),
        (
            Unit("kPa", "k ?pa|千帕"),
            Unit("hPa", "h ?pa|百帕", Decimal("0.1")),
            Unit("mbar", "m ?bar|mb|millibars?|毫巴", Decimal("0.1")),
            Unit("Pa", "pa|帕", Decimal("0.001")),
            Unit("bar", "bar", Decimal(100)),
            Unit("mmHg", "mm ?hg|毫米汞柱", Decimal("0.133322387")),
            Unit("inHg", "in ?hg", Decimal("3.386389")),
            Unit("psi", "psia?", Decimal("6.894757")),
        ),
        30,
        200,
    ),
    "illuminance": Kind(
        word(r"illum(?:inance|ination)?|light|lux|照度|光照"),
        (
            Unit("lx", "lx|lux|勒克斯"),
            Unit("klx", "k ?lu?x", Decimal(1000)),
            Unit(
                "fc",
                r"fc|ft[ .-]?cd?|foot[ _-]?candles?|(?:lm|lum|lumens?)/ft\^?2|英尺烛光",
                Decimal("10.76391"),
            ),
        ),
        0,
        1_000_000,
    ),
    "noise": Kind(
        word(r"noise|sound|spl|la?eq|噪声|噪音|声级|声压级"),
        (Unit("dB", r"db ?\(a\)|dba?|分贝"),),
        0,
        200,
    ),
}


def rounded(value: Decimal) -> Decimal:
    """To three decimals, without the zeros that rounding adds."""
    return Decimal(format(value.quantize(_PLACES).normalize() + 0, "f"))


def require_possible(quantity: str, value: Decimal) -> None:
    """Out of range is a result. A value that no room can have is a fault or a wrong unit."""
    if quantity not in QUANTITIES:
        names = {"name": quantity[:40], "names": ", ".join(QUANTITIES)}
        raise Refusal(_("There is no quantity “%(name)s”. Choose from: %(names)s.") % names)
    kind = QUANTITIES[quantity]
    if not (value.is_finite() and kind.lowest <= value <= kind.highest):
        shown = {"value": str(value)[:40], "unit": kind.units[0].symbol}
        raise Refusal(
            _("%(value)s %(unit)s is not a possible reading. Check the value and its unit.") % shown
        )
