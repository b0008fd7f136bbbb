"""Whose voices the plans hold, and which of them are synthetic."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from reports.content.blocks import Block, Subject, facts, paragraph, section, table
from web.tags import commas, some

_MOST_NAMED = 300


def listing(subject: Subject) -> Block:
    return section(_("Spoken input"), *_blocks(subject))


def _blocks(subject: Subject) -> Iterator[Block | None]:
    if not (speakers := _of_every_revision(subject)):
        return
    yield paragraph(
        _(
            "The plan holds these clips, to be played in place of a person's speech. Each was "
            "trimmed, levelled and confirmed to say its text. Its digest is in the evidence bundle."
        )
    )
    columns = [(_("Speaker"), 30), (_("Source of the voice"), 32), (_("Clips"), 10)]
    yield table([*columns, (_("Confirmed by"), 28)], map(_row, speakers))
    synthetic = [clip for each in speakers if each["synthetic"] for clip in each["clips"].values()]
    if cases := sorted({key for clip in synthetic for key in clip["cases"]}):
        yield facts((_("Cases with synthetic speech"), some(cases, _MOST_NAMED)))


def _of_every_revision(subject: Subject) -> list[dict[str, Any]]:
    """An attempt under an earlier revision still counts, with the clips that it had."""
    merged: dict[str, dict[str, Any]] = {}
    plans = subject.commission.plans.defer("content")
    if subject.scope:
        first = plans.filter(id__in=subject.scope["plans"]).values("revision")[:1]
        plans = plans.filter(revision__gte=first)
    # Looking into a large plan is slow, and the one in force is in memory.
    in_force = Q(id=subject.evaluation.plan and subject.evaluation.plan.id)
    for plan in plans.filter(in_force | Q(content__has_key="speakers")):
        for each in plan.outline.speakers:
            earlier = merged.get(each["id"], {"clips": {}, "synthesisers": []})
            merged[each["id"]] = each | {
                "clips": earlier["clips"] | {clip["id"]: clip for clip in each["clips"]},
                "synthesisers": sorted({*earlier["synthesisers"], *each["synthesisers"]}),
            }
    return list(merged.values())


def _row(speaker: dict[str, Any]) -> list[object]:
    source = _("Synthetic speech") if speaker["synthetic"] else _("A person's recording")
    checkers = Counter(clip["recogniser"] or _("By hand") for clip in speaker["clips"].values())
    return [
        "\n".join(filter(None, [speaker["name"], speaker["description"]])),
        "\n".join([source, *speaker["synthesisers"]]),
        len(speaker["clips"]),
        commas(f"{name} × {count}" for name, count in sorted(checkers.items())),
    ]
