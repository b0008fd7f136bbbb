"""Checking commissions, samples and cases, which may change, against the audit trail."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db.models import F, Model, Q

from audit import chains
from audit.inspection import Problem
from audit.models import AuditEntry
from common import canonical
from evaluations.models import Case, CaseVersion, Commission


def altered_rows() -> Iterator[Problem]:
    for id in Commission.objects.values_list("id", flat=True):
        # Under the chain's lock, so that a change under way is seen whole or not at all.
        with chains.change(id, None, ""):
            problems = list(_check(Commission.objects.get(id=id)))
        yield from problems
    with chains.change(chains.LAB, None, ""):
        problems = list(_check_cases())
    yield from problems


def _check(commission: Commission) -> Iterator[Problem]:
    noted: dict[str, dict[str, Any]] = defaultdict(dict)
    about = Q(details__has_key="particulars") | Q(action__startswith="sample.")
    for entry in AuditEntry.objects.filter(about, chain_id=str(commission.id)).order_by("seq"):
        if entry.action.startswith("sample."):
            entry.details.pop("reason", None)
            noted[entry.details.pop("sample", "")].update(entry.details)
        else:
            noted[str(commission.id)].update(entry.details["particulars"])
    rows: list[Model] = [commission, *commission.samples.all()]
    for row in rows:
        kind, fields = str(row._meta.model_name), noted.pop(str(row.pk), None)
        if fields is None:
            yield Problem("slipped in", kind, str(row.pk), "no entry notes it")
        elif differing := [
            name
            for name, value in (_defaults(row) | fields).items()
            if canonical.plain(getattr(row, name, None)) != value
        ]:
            yield Problem("changed", kind, str(row.pk), ", ".join(differing))
    yield from (Problem("removed", "sample", id) for id in noted)


def _defaults(row: Model) -> dict[str, Any]:
    """What a field holds until an entry notes it."""
    unnoted = ("id", "submitted", "commission")
    fields = (field for field in row._meta.concrete_fields if field.name not in unnoted)
    return {field.attname: canonical.plain(field.get_default()) for field in fields}


def _check_cases() -> Iterator[Problem]:
    """New plans draw the current version of each case of the library that is not retired."""
    entries = AuditEntry.objects.filter(chain_id=chains.LAB, action="library.retired")
    noted = {e.details.get("case"): e.details.get("retired") for e in entries.order_by("seq")}
    retired = set(map(str, Case.objects.filter(retired=True).values_list("id", flat=True)))
    for id in sorted(retired ^ {str(id) for id, said in noted.items() if said}):
        yield Problem("changed", "case", id, "retired")
    later = CaseVersion.objects.filter(case__case_set=None, number__gt=F("case__current__number"))
    foreign = Case.objects.exclude(current__case=F("id")).values_list("id", flat=True)
    for case in sorted({*later.values_list("case", flat=True), *foreign}):
        yield Problem("changed", "case", str(case), "current")
