"""Freezing a plan from the choices in its method's form."""

import json
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from typing import Any, ClassVar, cast

import orjson
from django import forms
from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Lab, User
from audit import batch_writing, batches, chains
from audit.batch_writing import BatchWriter
from common import canonical
from common.errors import Refusal
from common.memory import gc_paused
from evaluations import library, planning, self_service, voicing
from evaluations.commissions import OPEN_STAGES, changing, require_not_ended
from evaluations.hooks import method_of
from evaluations.models import (
    CaseVersion,
    Commission,
    PackRevision,
    PackVersion,
    Plan,
    PlanItem,
    Retest,
    SetVersion,
    Speaker,
    WakeWord,
)
from evaluations.models.commissions import SELF_SERVICE
from evaluations.outline import CaseOutline, PlanOutline
from evaluations.packs.schema import Conventions, Standard
from web.tags import some

# About 450,000 cases. PostgreSQL holds 256 MB in one value, and a verifier as much in one line.
MAX_PLAN_BYTES = 200 * 2**20


@dataclass(slots=True)
class Pick:
    """One item of a plan. `labels` add to the case's own."""

    version: CaseVersion
    variant: str = ""
    seed: int | None = None
    labels: dict[str, str] = field(default_factory=dict)
    # The case is from the client's approved proposal.
    proposed: bool = False


class PlanForm(forms.Form):
    """A method's choices for a plan. `plan` is the one in force, if any."""

    # False where each build may be tested with a newer set of cases.
    keeps_attempted = True
    # Its picks come from rows that people edit, so all of freezing is under the commission's lock.
    from_draft: ClassVar[bool] = False

    def __init__(self, commission: Commission, **options: Any) -> None:
        super().__init__(**options)
        self.commission, self.plan = commission, planning.current_plan(commission)
        self.standard: Any = planning.standard_of(commission, self.plan)
        self.seed = planning.seed_of(commission, self.plan)
        # The conventions of the plan in force, or else the standard's.
        self.earlier: Any = (self.plan.outline if self.plan else self.standard).conventions
        self.planned = self.plan.outline.cases if self.plan else []
        # A subquery stops at an item's first attempt, where a join gives a row for each.
        attempted = PlanItem.objects.filter(id=OuterRef("id"), attempts__isnull=False)
        self.tried = commission.items.filter(Exists(attempted))
        usable = Q(case_set__owner=None) | Q(case_set__owner=commission.client_id)
        if commission.is_self_service:
            usable, self.keeps_attempted = Q(case_set=commission.case_set_id), False
        sets = SetVersion.objects.filter(usable, case_set__standard=commission.standard)
        if method_of(self.standard).planning.takes_case_sets and sets.exists():
            source = forms.ModelChoiceField(
                sets.select_related("case_set").order_by("case_set__name", "-number"),
                label=_("Cases"),
                required=False,
                empty_label=_("The lab's case library"),
                initial=self.plan and self.plan.outline.source.get("id"),
            )
            self.fields = {"source": source, **self.fields}
        self.voice_fields = self._voice_fields()
        self.fields |= self.voice_fields

    def _voice_fields(self) -> dict[str, forms.Field]:
        """A revision starts from the choices of the plan in force."""
        hooks = method_of(self.standard).planning
        if self.commission.is_self_service or not (hooks.utterances and Speaker.objects.exists()):
            return {}
        kept = [speaker["id"] for speaker in self.plan.outline.speakers] if self.plan else []
        offered = Speaker.objects.filter(Q(retired=False) | Q(id__in=kept))
        everyone = hooks.spoken_by_default and not self.plan
        fields: dict[str, forms.Field] = {
            "speakers": forms.ModelMultipleChoiceField(
                offered,
                label=_("Speakers"),
                required=False,
                widget=forms.CheckboxSelectMultiple,
                initial=[str(speaker.id) for speaker in offered] if everyone else kept,
                help_text=_("Their confirmed clips are frozen with the plan."),
            )
        }
        earlier = self.plan.outline.wake_word if self.plan else ""
        if words := sorted({*WakeWord.objects.values_list("text", flat=True), earlier} - {""}):
            choices = [("", "—"), *zip(words, words, strict=True)]
            fields["wake_word"] = forms.ChoiceField(
                label=_("Wake word"), required=False, choices=choices, initial=earlier
            )
        return fields

    def _chosen(self, name: str) -> Any:
        """An unbound form stands for its initial values."""
        if (field := self.voice_fields.get(name)) is None:
            return None
        return self.cleaned_data[name] if self.is_bound else field.clean(field.initial)

    def speakers(self) -> list[Speaker]:
        return list(self._chosen("speakers") or ())

    def wake_word(self) -> str:
        return self._chosen("wake_word") or ""

    @property
    def source(self) -> SetVersion | None:
        return getattr(self, "cleaned_data", {}).get("source")

    def offer(self, name: str, choices: Mapping[str, str]) -> None:
        cast(forms.ChoiceField, self.fields[name]).choices = list(choices.items())

    def conventions(self) -> Conventions:
        return self.standard.conventions

    def picks(self) -> Iterable[Pick]:
        """In the order of testing. May raise `Refusal`."""
        return map(Pick, self.library())

    def outline(self, cases: list[CaseOutline]) -> PlanOutline:
        outline = PlanOutline(target=1, conventions=self.conventions(), cases=cases)
        if source := self.source:
            outline.source = source.as_source()
        return outline

    def complete(self, plan: Plan) -> None:
        """Called with the plan still unsaved, and without its `content`."""

    def draft(self) -> dict[str, Any] | None:
        """The `cases`, `gaps`, `set_version` and `sets` of the draft, if there is one."""
        return None

    def library(self) -> QuerySet[CaseVersion]:
        """The chosen set's cases or the library's, by id. An attempted one keeps its version."""
        if self.source:
            return self.source.cases.order_by("case__key")
        pinned = self.tried if self.keeps_attempted else self.tried.none()
        listed = Q(
            current_of__standard=self.commission.standard,
            current_of__proposal=None,
            current_of__case_set=None,
            current_of__retired=False,
        )
        versions = CaseVersion.objects.filter(
            Q(id__in=pinned.values("version"))
            | (listed & ~Q(case__in=pinned.values("version__case")))
        )
        return versions.order_by("case__key")

    @classmethod
    def facts(cls, standard: Any, outline: PlanOutline) -> list[tuple[object, object]]:
        """What a frozen plan chose, as labels and values for its page and the report."""
        return []


def form_class(standard: Standard) -> type[PlanForm]:
    return method_of(standard).planning.plan_form or PlanForm


@gc_paused()
@batch_writing.retried
def freeze(*, actor: User, form: PlanForm, reason: str = "") -> Plan:
    """`form` is valid."""
    actor.require(*self_service.roles_for(form.commission, planning.PLANNERS))
    # Without a set, the plan would take the lab's library.
    if form.commission.is_self_service and not form.source:
        raise PermissionDenied
    commission, pack_digest = form.commission, _keep_pack(form.standard)
    locked = partial(changing, commission, actor, "plan.frozen", (*OPEN_STAGES, SELF_SERVICE))
    with (
        locked() if form.from_draft else nullcontext(),
        batch_writing.writing(commission.id) as batch,
    ):
        with locked():
            require_not_ended(commission)
            earlier = planning.current_plan(commission)
        picks = list(form.picks())
        if earlier and not reason:
            raise Refusal(_("Give a reason for revising the plan."))
        if not picks:
            raise Refusal(_("These choices leave no case to test."))
        cases = _write_items(batch, form, picks)
        plan = Plan(
            commission=commission,
            revision=earlier.revision + 1 if earlier else 1,
            pack_digest=pack_digest,
            seed=form.seed,
            swaps=[],
            waivers=[],
            actor=actor,
            reason=reason,
        )
        form.complete(plan)
        content = _plan_outline(form, picks, cases, earlier).as_json()
        if len(orjson.dumps(content)) > MAX_PLAN_BYTES:
            raise Refusal(_("The plan is too large. Split its cases over two commissions."))
        batch.add_one(plan, content=content)
        if batch.committed:
            batch.commit()
        planned = {case.item for case in cases}
        with locked() as change:
            require_not_ended(commission)
            if planning.current_plan(commission) != earlier:
                raise chains.Overtaken
            _require_kept(form, picks, planned)
            batch.close(change)
    return plan


def _plan_outline(
    form: PlanForm, picks: list[Pick], cases: list[CaseOutline], earlier: Plan | None
) -> PlanOutline:
    outline = form.outline(cases)
    outline.wake_word, versions = form.wake_word(), (pick.version.id for pick in picks)
    outline.speakers = voicing.frozen(form.standard, form.speakers(), versions, outline.wake_word)
    outline.rules = planning.rules_version(earlier)
    outline.observed = earlier.outline.observed if earlier else Lab.current().observed_passes
    return outline


def facts_of(plan: Plan) -> list[tuple[object, object]]:
    """What a frozen plan chose, as labels and values."""
    chosen = form_class(plan.standard).facts(plan.standard, plan.outline)
    chosen = [*chosen, *voicing.facts(plan.outline)]
    return [*source_facts(plan.outline), *chosen]


def source_facts(outline: PlanOutline) -> list[tuple[Any, Any]]:
    if not (source := outline.source):
        return []
    whose = _("The client's") if source["clients_own"] else _("The lab's")
    return [(_("Case set"), f"{source['name']} ({whose})")]


def observation_rule(plan: Plan | None) -> list[tuple[object, object]]:
    """As a label and a value, if the plan has a case that a person can test."""
    if plan is None or not any(map(method_of(plan.standard).running.by_hand, plan.outline.cases)):
        return []
    needed = plan.outline.observed or method_of(plan.standard).judging.needs_proof
    return [(_("Observation for a manual pass"), _("Required") if needed else _("Not required"))]


def _keep_pack(standard: Standard) -> str:
    content = standard.model_dump(mode="json")
    digest = canonical.digest("pack", content)
    with chains.change(chains.LAB, None, "pack.kept") as change:
        if not PackVersion.objects.filter(digest=digest).exists():
            text = json.dumps(content)
            change.add(PackVersion(standard=standard.id, digest=digest, content=text))
    return digest


def _write_items(batch: BatchWriter, form: PlanForm, picks: list[Pick]) -> list[CaseOutline]:
    """New items' ids ascend, so that the plan and the indexes of its results are in one order."""
    rows = form.commission.items.values_list("version", "variant", "id")
    items = {(version, variant): str(id) for version, variant, id in rows}
    unplanned = [pick for pick in picks if (pick.version.id, pick.variant) not in items]
    _require_fit(form.standard, unplanned)
    for part in batch.steps(unplanned):
        columns: batches.Columns = {
            "id": batch.ids(len(part)),
            "version_id": [str(pick.version.id) for pick in part],
            "variant": [pick.variant for pick in part],
            "seed": [pick.seed for pick in part],
        }
        batch.add(PlanItem(commission=form.commission), columns)
        items.update(zip(((p.version.id, p.variant) for p in part), columns["id"], strict=True))
    return [_outline(pick, items[pick.version.id, pick.variant]) for pick in picks]


def _outline(pick: Pick, item: str) -> CaseOutline:
    version, variant, proposed = pick.version, pick.variant, pick.proposed
    case = CaseOutline(
        **version.facts, item=item, digest=version.digest, variant=variant, proposed=proposed
    )
    # Not `|=`: the version's own labels serve its other picks too.
    case.labels = case.labels | pick.labels
    return case


def _require_fit(standard: Standard, picks: list[Pick]) -> None:
    """A case may have been written for another revision of the pack than the plan's."""
    if not PackRevision.objects.filter(standard=standard.id).exists():
        return
    fits, versions = library.fitting(standard), {pick.version.id: pick.version for pick in picks}
    if unfit := sorted(each.facts["key"] for each in versions.values() if not fits(each.parsed)):
        raise Refusal(
            _("These cases do not fit the plan's revision of the pack: %s.") % some(unfit)
        )


def _require_kept(form: PlanForm, picks: list[Pick], planned: set[str]) -> None:
    """Otherwise a revision or a retest could drop the cases that went badly."""
    fixed = [form.tried]
    if not form.keeps_attempted:
        # From the few results that are unsettled, so that no other build's are read.
        states = ({"results__active": True}, {"results__pending": True})
        found = (form.commission.runs.filter(**state).values("results__item") for state in states)
        fixed = [PlanItem.objects.filter(id__in=items) for items in found]
    rows = (row for items in fixed for row in items.values_list("id", "version__case__key"))
    if dropped := {key for id, key in rows if str(id) not in planned}:
        raise Refusal(_("Attempted cases stay in the plan: %s.") % some(sorted(dropped)))
    retest = Retest.objects.filter(commission=form.commission).first()
    if retest and form.keeps_attempted:
        chosen = {pick.version.case_id for pick in picks}
        failed = CaseVersion.objects.filter(
            id__in=retest.failed, case__retired=False, facts__level__lte=form.commission.target
        )
        keys = failed.values_list("case", "case__key")
        if dropped := {key for case, key in keys if case not in chosen}:
            raise Refusal(_("A retest keeps the cases that failed: %s.") % some(sorted(dropped)))
