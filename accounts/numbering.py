"""Numbers for commissions, reports and certificates, never given out twice."""

import re

from django.utils.translation import gettext as _

from accounts.models import Counter, Lab
from common.errors import Refusal


def check_pattern(pattern: str) -> None:
    literal = re.sub(r"\{(kind|year|serial)\}", "", pattern)
    # With the serial last and set apart, no two series can spell the same number.
    if "{kind}" not in pattern or not re.search(r"([^\d}]|\{kind\})\{serial\}$", pattern):
        raise Refusal(_("The number pattern needs {kind}, and must end like -{serial}."))
    if pattern.count("{serial}") > 1 or not re.fullmatch(r"[\w\-./]*", literal):
        raise Refusal(_("Besides its placeholders, the pattern takes letters, digits and - . /"))


def next_number(kind: str) -> str:
    """Call it inside the transaction that uses the number."""
    lab = Lab.current()
    year = lab.today().year
    series = lab.number_pattern.format(kind=kind, year=year, serial="")
    counter, _created = Counter.objects.select_for_update().get_or_create(series=series)
    counter.last += 1
    counter.save()
    return f"{series}{counter.last:04}"
