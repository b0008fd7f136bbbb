"""A revision's YAML: the pack as a lab edits it, and every fault in what comes back."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import yaml
from pydantic import ValidationError

from common import yaml_text
from common.errors import Refusal
from common.errors import gettext as _
from common.tables.limits import MEGABYTE
from common.tables.text import decode
from common.yaml_nodes import Composer, Fault, Faulty, Unreadable
from evaluations import packs
from evaluations.hooks import method_of
from evaluations.packs import changes
from evaluations.packs.schema import Standard

MAX_BYTES = 2 * MEGABYTE
# With `provenance`: only a method verification may lift its notice.
_KEPT = ("id", "version", "grader", "designation", "provenance")


def as_yaml(standard: Standard) -> bytes:
    """With the fixed entries that were shipped after it, without which `read` would refuse it."""
    shipped = packs.load_standard(standard.id)
    tables = {
        name: getattr(shipped, name) | own
        for name in method_of(shipped).planning.fixed_tables
        if isinstance(own := getattr(standard, name), dict)
    }
    content = standard.model_copy(update=tables).model_dump(
        mode="json", exclude={"revision"}, exclude_defaults=True, context="editing"
    )
    options: dict[str, Any] = {"allow_unicode": True, "sort_keys": False, "width": 10_000}
    return yaml.dump(content, Dumper=yaml.CSafeDumper, **options).encode()


def read(content: bytes, name: str, shipped: Standard) -> Standard:
    """Raises `Faulty`."""
    if len(content) > MAX_BYTES:
        raise Refusal(_("A pack's file may have at most %d MB.") % (MAX_BYTES // MEGABYTE))
    faults: list[Fault] = []
    try:
        root = Composer(faults).read(yaml_text.tidied(decode(content, name)), name)
    except Unreadable as error:
        raise Faulty([*faults, error.args[0]]) from None
    if root["id"].text != shipped.id:
        message = _("This is not a revision of %s. Start from the download on this page.")
        raise Faulty([root.fault(message % shipped.designation, "id")])
    try:
        # `wording` only holds anchors, and the lab numbers no revision itself.
        standard = type(shipped).model_validate(
            root.with_fields(wording=None, revision=None).plain()
        )
    except ValidationError as error:
        found = (root.fault(yaml_text.fault(each), *each["loc"]) for each in error.errors())
        raise Faulty([*faults, *found]) from None
    if faults := faults + [root.fault(*problem) for problem in _problems(standard, shipped)]:
        raise Faulty(faults)
    return standard


def _problems(standard: Standard, shipped: Standard) -> Iterator[tuple[Any, ...]]:
    planning = method_of(shipped).planning
    for name in _KEPT:
        if getattr(standard, name) != getattr(shipped, name):
            yield _("A revision keeps this as it was shipped."), name
    for table in ("levels", *planning.fixed_tables):
        if _keys(standard, table) != (keys := _keys(shipped, table)):
            message = _("The method relies on these entries, in this order: %s.")
            yield message % (", ".join(keys) or "—"), table
    counts = Counter(requirement.id.casefold() for requirement in standard.requirements)
    for index, requirement in enumerate(standard.requirements):
        if counts[requirement.id.casefold()] > 1:
            yield _("A requirement is listed twice."), "requirements", index, "id"
        for field, known in (("level", standard.levels), ("area", ["", *standard.areas])):
            if (value := getattr(requirement, field)) not in known:
                yield _("“%s” is not in this standard.") % value, "requirements", index, field
    for name, low, high in (("attempts", 1, 100), ("reading_hours", 1, 24)):
        if not low <= getattr(standard.conventions, name) <= high:
            bounds = {"low": low, "high": high}
            yield _("Write a number from %(low)d to %(high)d.") % bounds, "conventions", name
    yield from planning.revision_problems(standard)
    yield from _outdated_notes(standard, shipped)


def _outdated_notes(standard: Standard, shipped: Standard) -> Iterator[tuple[Any, ...]]:
    """A report would print the old value as the rule by which it was graded."""
    found = changes.between(shipped.model_dump(mode="json"), standard.model_dump(mode="json"))
    for place, id in method_of(shipped).planning.stated_in_notes.items():
        note = standard.convention_notes.get(id)
        if note and any(f"{change.place}/".startswith(f"{place}/") for change in found):
            for language, text in shipped.convention_notes[id]:
                if getattr(note, language) == text:
                    message = _("Reports print this note. Reword it to agree with the new %s.")
                    yield message % place, "convention_notes", id, language


def _keys(standard: Standard, table: str) -> list[str]:
    return [str(key) for key in getattr(standard, "by_id" if table == "requirements" else table)]
