"""Cases from a template and the combinations of its keywords."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import combinations, product
from math import prod

from django.utils.translation import gettext as _

from common.errors import Refusal
from common.tables.text import unfenced
from methods.coding.writing.writer import MAX_CASES, Ask, Piece, Written

_MAX_GROUPS, _MAX_VALUES, _MAX_LENGTH = 8, 20, 200
_PLACE = re.compile(r"\{([^{}\n.]{1,40})(\.code)?\}")
_INSTRUCTIONS = (
    "You write reference answers for testing a code assistant. Give a correct and complete answer "
    "to `question`. If `language` is not text, give only the code."
)
# A group's name to its keywords, each as words for the question and as code.
Groups = Mapping[str, Sequence[tuple[str, str]]]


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


def pieces(
    *, keywords: str, pairwise: bool, scenario: str, language: str, **templates: str
) -> list[Piece]:
    groups = read_groups(keywords)
    used = {place[1] for place in _PLACE.finditer(templates["prompt"])}
    for name in groups.keys() - used:
        raise Refusal(_("The question does not use {%s}.") % name)
    sizes = [len(values) for values in groups.values()]
    if not pairwise and prod(sizes) > MAX_CASES:
        message = _("This gives %(count)d cases, and the limit is %(limit)d. Cover pairs only.")
        raise Refusal(message % {"count": prod(sizes), "limit": MAX_CASES})
    rows = covering_pairs(sizes) if pairwise else product(*map(range, sizes))
    fixed = {"scenario": scenario, "language": language}
    chosen = ({name: groups[name][n] for name, n in zip(groups, row, strict=True)} for row in rows)
    return [partial(_write, fixed, templates, choice) for choice in chosen]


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


def _write(
    fixed: Mapping[str, str],
    templates: Mapping[str, str],
    choice: Mapping[str, tuple[str, str]],
    ask: Ask | None,
) -> list[Written]:
    def filled(place: re.Match[str]) -> str:
        # Other braces are code.
        return choice[place[1]][bool(place[2])] if place[1] in choice else place[0]

    fields = {**fixed, **{name: _PLACE.sub(filled, text) for name, text in templates.items()}}
    if ask and not fields.get("reference"):
        data = {"question": fields["prompt"], "language": fields["language"]}
        reply = ask(_INSTRUCTIONS, {**data, "database": fields.get("setup", "")})
        fields["reference"] = reply.code(fields["language"])
    return [Written(fields, " · ".join(words for words, _code in choice.values()))]
