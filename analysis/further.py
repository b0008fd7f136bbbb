"""The dimensions that come from a case's content, and who may see them."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from uuid import UUID

from analysis.dimensions import ByItem
from audit.plain_rows import as_json, as_text, dashed
from common.memory import gc_paused
from evaluations.models import CaseVersion, Plan, PlanItem
from evaluations.packs import case_class


@dataclass(frozen=True)
class Further:
    readable: ByItem
    # Those that root causes may use.
    searched: ByItem


def of_plan(plan: Plan, client: UUID | None) -> Further:
    """For a client, only those of the cases that are open to it. The lab passes None."""
    if client is None:
        every, shared = _read(plan.id)
        return Further(every, shared)
    items = PlanItem.objects.filter(CaseVersion.open_to(client, "version__"))
    rows = items.filter(commission=plan.commission_id).values_list(as_text("id"), "version__owner")
    owners = {dashed(item): owner for item, owner in rows}
    if not owners:
        return Further({}, {})
    every, shared = _read(plan.id)
    readable = {item: values for item, values in every.items() if item in owners}
    if len(readable) < len(every):
        # Cases are released because they failed, so whatever they share would look like a cause.
        shared = {item: values for item, values in shared.items() if owners.get(item) == client}
    return Further(readable, shared)


@lru_cache(maxsize=8)
@gc_paused()
def _read(plan_id: UUID) -> tuple[ByItem, ByItem]:
    """All values, and those that several cases have. A plan never changes, so they are kept."""
    plan = Plan.objects.defer("content").get(id=plan_id)
    planned, parse = plan.outline.by_item, case_class(plan.standard.method).model_validate_json
    items = PlanItem.objects.filter(commission=plan.commission_id)
    by_case: dict[str, dict[str, str]] = {}
    every: ByItem = {}
    for id, content in items.values_list(as_text("id"), as_json("version__content")).iterator():
        if case := planned.get(dashed(id)):
            if case.key not in by_case:
                by_case[case.key] = parse(content).further_dimensions()
            every[case.item] = by_case[case.key]
    if len(by_case) == len(every):
        return every, every
    # One case's repeats fail together, which would make a cause of its remark.
    uses = Counter(pair for values in by_case.values() for pair in values.items())
    shared = {
        key: {name: value for name, value in values.items() if uses[name, value] > 1}
        for key, values in by_case.items()
    }
    return every, {item: shared[planned[item].key] for item in every}
