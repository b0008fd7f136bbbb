"""Which revision last changed each rubric, judge prompt and rule set."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from evaluations import packs
from evaluations.models import PackRevision
from evaluations.packs import changes
from methods.coding.labels import SEVERITIES
from methods.coding.rules.schema import CodingStandard, usual_template

RUBRIC, PROMPT, RULES = "rubric", "prompt", "rules"
# A kind, and a scenario or language.
Part = tuple[str, str]


@dataclass(frozen=True)
class Version:
    revision: PackRevision
    # From the version before.
    changes: list[changes.PackChange]


def history(standard: CodingStandard) -> dict[Part, list[Version]]:
    """Oldest first, up to the revision that `standard` is or, for the shipped pack, all."""
    rows = PackRevision.objects.filter(standard=standard.id).select_related("actor")
    if standard.revision:
        rows = rows.filter(number__lte=standard.revision.number)
    shipped = packs.load_standard(standard.id).model_dump(mode="json")
    found: dict[Part, list[Version]] = {}
    before: dict[Part, dict[str, Any]] = {}
    for row in rows:
        content = json.loads(row.content) if row.content else shipped
        # A part that a later release added is compared with the shipped one.
        before = dict(_parts(content.get("revision", {}).get("base", shipped))) | before
        now = dict(_parts(content))
        for part, value in now.items():
            if differences := changes.between(before.get(part, {}), value):
                found.setdefault(part, []).append(Version(row, differences))
        before = now
    return found


def name(standard: CodingStandard, versions: list[Version] | None) -> str:
    if not (standard.revision and versions):
        return _("As shipped")
    last = versions[-1].revision
    return _("Revision %(number)d (%(name)s)") % {"number": last.number, "name": last.name}


def _parts(content: dict[str, Any]) -> Iterator[tuple[Part, dict[str, Any]]]:
    prompt = content["judge_prompts"][content["conventions"]["judge_prompt"]]
    for scenario, rubric in content["rubrics"].items():
        yield (RUBRIC, scenario), rubric
        text = prompt.get("scenarios", {}).get(scenario) or usual_template(prompt["instructions"])
        examples = dict(enumerate(prompt["examples"].get(scenario, ()), 1))
        yield (
            (PROMPT, scenario),
            {
                "text": text,
                "scale": prompt["faults" if rubric["bands"] else "scale"],
                "examples": {str(number): each for number, each in examples.items()},
            },
        )
    for language, rules in content["rule_sets"].items():
        yield (
            (RULES, language),
            {rule: str(SEVERITIES[level]) for level, its in rules.items() for rule in its},
        )
