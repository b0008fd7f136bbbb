"""Keywords, their combinations, and filling a template with them."""

import re
from collections.abc import Mapping, Sequence
from itertools import combinations, product
from math import prod

from django.utils.translation import gettext as _

from common.errors import Refusal
from common.tables.text import unfenced
from evaluations.writing.hooks import MAX_CASES

_MAX_GROUPS, _MAX_VALUES, _MAX_LENGTH = 8, 20, 200
_PLACE = re.compile(r"\{([^{}\n.]{1,40})(\.code|\.value)?\}")
# A group's name to its keywords, each as words and as the code or value that they stand for.
Groups = Mapping[str, Sequence[tuple[str, str]]]
# One keyword of each group.
Choice = Mapping[str, tuple[str, str]]


def read_groups(text: str) -> Groups:
    """Lines such as `measure: largest = max, smallest = min`."""
    groups: dict[str, list[tuple[str, str]]] = {}
    for number, line in enumerate(unfenced(text).splitlines(), 1):
        if not line.strip():
            continue
        name, *listed = (part.strip() for part in re.split("[:：]", line, maxsplit=1))
        # Code may hold commas, so a line with a bar is split at the bars alone.
        values = re.split("[|｜]" if re.search("[|｜]", line) else "[,，、;；]", "".join(listed))
        pairs = [[*re.split("[=＝]", v, maxsplit=1), ""][:2] for v in values if v.strip()]
        found = {words.strip(): (code or words).strip() for words, code in pairs}
        if name in groups or not (found and _PLACE.fullmatch(f"{{{name}}}")):
            message = _("Line %d: write a new name, a colon, and keywords with commas between.")
            raise Refusal(message % number)
        groups[name] = list(found.items())
        longest = max(len(words + code) for words, code in found.items())
        if len(groups) > _MAX_GROUPS or len(found) > _MAX_VALUES or longest > _MAX_LENGTH:
            message = _("Line %d: the limit is 8 lines of 20 keywords, each of 200 characters.")
            raise Refusal(message % number)
    return groups


def placeholders(template: str) -> set[str]:
    return {place[1] for place in _PLACE.finditer(template)}


def filled(template: str, choice: Choice) -> str:
    """Braces around anything but a group's name stay, since they may be code."""
    return _PLACE.sub(lambda m: choice[m[1]][bool(m[2])] if m[1] in choice else m[0], template)


def choices(groups: Groups, pairwise: bool) -> list[Choice]:
    sizes = [len(values) for values in groups.values()]
    if not pairwise and prod(sizes) > MAX_CASES:
        message = _("This gives %(count)d cases, and the limit is %(limit)d. Cover pairs only.")
        raise Refusal(message % {"count": prod(sizes), "limit": MAX_CASES})
    rows = covering_pairs(sizes) if pairwise else product(*map(range, sizes))
    return [{name: groups[name][n] for name, n in zip(groups, row, strict=True)} for row in rows]


def covering_pairs(sizes: Sequence[int]) -> list[tuple[int, ...]]:
    """Few rows in which any two keywords of different groups meet at least once."""
    if len(sizes) < 3:
        return list(product(*map(range, sizes)))
    values = [(group, value) for group, size in enumerate(sizes) for value in range(size)]
    unmet = {(a, b) for a, b in combinations(values, 2) if a[0] != b[0]}
    rows = []
    for pair in sorted(unmet, key=lambda pair: (-sizes[pair[0][0]] * sizes[pair[1][0]], pair)):
        if pair not in unmet:
            continue
        row = list(pair)
        for group in sorted(set(range(len(sizes))) - {pair[0][0], pair[1][0]}):
            options = [(group, value) for value in range(sizes[group])]
            gains = [sum((min(new, old), max(new, old)) in unmet for old in row) for new in options]
            row.append(options[gains.index(max(gains))])
        unmet -= set(combinations(sorted(row), 2))
        rows.append(tuple(value for _group, value in sorted(row)))
    return rows
