"""Checks on a pack's ids, which work even while other fields are wrong."""

from collections.abc import Collection, Iterable, Iterator

from common.errors import gettext as _
from evaluations import packs
from evaluations.packs.schema import Standard
from methods.levels.pack_reading.layout import Layout
from methods.levels.pack_reading.nodes import Fault, Node


def faults(layout: Layout, others: Collection[Standard]) -> Iterator[Fault]:
    root, cases = layout.standard, layout.cases
    taken = [*map(packs.load_standard, packs.names()), *others]
    if root["id"].text.casefold() in {other.id.casefold() for other in taken}:
        yield root.fault(_("Another standard has this id. A new edition needs a new one."), "id")
    if root["designation"].text.casefold() in {other.designation.casefold() for other in taken}:
        message = _("Another standard has this designation. Add the year or the edition.")
        yield root.fault(message, "designation")
    requirements = [each for each in root["requirements"].items if each["id"].text]
    yield from _repeated(requirements, "id")
    yield from _repeated(cases, "key")

    known, levels = {each["id"].text for each in requirements}, root["levels"].fields
    covered = {name.text for case in cases for name in case["requirements"].items}
    # One id without its brackets has an error of its own.
    covered.update(case["requirements"].text for case in cases)
    for requirement in requirements:
        if (id := requirement["id"].text) not in covered:
            yield requirement.fault(_("No case tests %s. Name it in a case's requirements.") % id)
    for each in (*requirements, *cases):
        if levels and (level := each["level"].text).isdecimal() and level not in levels:
            yield each.fault(_("“%s” is not in this standard.") % level, "level")
    for case in cases:
        for name in case["requirements"].items:
            if known and name.text and name.text not in known:
                yield case.fault(_("“%s” is not in this standard.") % name.text, "requirements")


def _repeated(nodes: Iterable[Node], field: str) -> Iterator[Fault]:
    first: dict[str, Node] = {}
    for node in nodes:
        if node[field].text and first.setdefault(node[field].text.casefold(), node) is not node:
            earlier = first[node[field].text.casefold()][field]
            names = {"file": earlier.file, "line": earlier.line}
            message = _("This id is also in %(file)s, line %(line)d. Change one of the two.")
            yield node.fault(message % names, field)
