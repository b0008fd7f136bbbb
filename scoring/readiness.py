"""Whether the bench is ready for a case: the device prepared and the room in range."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Self
from uuid import UUID

from django.db.models import Max, QuerySet

from accounts.models import User
from audit.compiled import compiled
from common.errors import Phrase, Refusal, joined
from common.errors import gettext as _
from evaluations.commissions import require_not_ended
from evaluations.outline import CaseOutline
from scoring.graders.attempts import CaseResult, CaseState
from scoring.graders.records import check_room
from scoring.history import Evaluation, conditions_of
from scoring.models import Attempt, Preparation, Reading
from scoring.rooms import readings
from web.tags import commas, say, semicolons


@compiled
def latest_preparation(run: UUID) -> QuerySet[Preparation]:
    return Preparation.objects.filter(run=run).select_related("room").reverse()[:1]


@compiled
def _last_places(items: list[str]) -> QuerySet[Attempt, Any]:
    return Attempt.objects.filter(item__in=items).values_list("item").annotate(Max("seq"))


@dataclass(frozen=True)
class Obstacle:
    """`remedy` is what the tester must do: `run`, `prepare` or `reading`."""

    remedy: str
    message: str


@dataclass
class Readiness:
    evaluation: Evaluation
    now: datetime
    preparation: Preparation | None
    readings: dict[str, Reading]
    # For a quantity without a reading: what is wrong with the instrument that gave one.
    faults: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, evaluation: Evaluation, now: datetime) -> Self:
        preparation = latest_preparation.first(evaluation.started().id)
        if preparation is None or preparation.room is None or not evaluation.standard.conditions:
            return cls(evaluation, now, preparation, {})
        hours = evaluation.outline.conventions.reading_hours
        usable, faults = readings.survey(evaluation.standard, preparation.room, hours, now)
        return cls(evaluation, now, preparation, usable, faults)

    def obstacle(self, case: CaseOutline) -> Obstacle | None:
        if self.evaluation.started().sample.returned:
            return Obstacle("run", _("This run's sample has been returned. Start a new run."))
        unprepared = self.preparation is None or self.preparation.side != case.side
        if unprepared and (setup := self.evaluation.setups.get(case.side)):
            return Obstacle("prepare", joined(setup.needed))
        standard, conditions = self.evaluation.standard, conditions_of(self.readings)
        room = check_room(standard, conditions, case.varies)
        if self.faults:
            advice = _("Take a new reading with an instrument that is calibrated and in service.")
            return Obstacle("reading", joined(*dict.fromkeys(self.faults.values()), advice))
        if room.missing:
            hours = self.evaluation.outline.conventions.reading_hours
            message = _("The room has no reading from the last %d hours.") % hours
            if self.readings:
                titles = [standard.conditions[name].title for name in room.missing]
                names = Phrase(lambda: commas(map(say, titles)))
                message = joined(message, _("Missing: %s.") % names)
            return Obstacle("reading", message)
        if room.outside:
            values, quantities = dict(conditions.values), standard.conditions
            outside = Phrase(
                lambda: semicolons(
                    f"{say(quantities[name].title)} {values[name]} {quantities[name].unit} "
                    f"({quantities[name].limits(conditions.outdoor)})"
                    for name in room.outside
                )
            )
            message = _("The room is out of range: %s. Put it right and take a new reading.")
            return Obstacle("reading", message % outside)
        return None

    def new_attempts(
        self, actor: User, results: list[CaseResult], request_key: str
    ) -> list[Attempt]:
        """An unsaved attempt at each case, if the rules allow one now. Call it under the lock."""
        self.require_open(results)
        earlier = _last_places([result.case.item for result in results])
        last = {str(item): seq for item, seq in earlier}
        items = (result.case.item for result in results)
        return [self.attempt(actor, request_key, item_id=i, seq=last.get(i, 0) + 1) for i in items]

    def attempt(self, actor: User, request_key: str, **fields: Any) -> Attempt:
        return Attempt(
            run=self.evaluation.started(),
            started=self.now,
            preparation=self.preparation,
            readings={name: str(reading.id) for name, reading in self.readings.items()},
            actor=actor,
            request_key=request_key,
            **fields,
        )

    def require_open(self, results: Iterable[CaseResult]) -> None:
        require_not_ended(self.evaluation.commission)
        for result in results:
            key = result.case.key
            if result.active:
                raise Refusal(_("An attempt at %s is already under way.") % key)
            if result.state == CaseState.REVIEW:
                raise Refusal(_("A judgement on %s still waits for a reviewer.") % key)
            if result.finished:
                raise Refusal(_("%s is finished and takes no further attempt.") % key)
            if obstacle := self.obstacle(result.case):
                raise Refusal(obstacle.message)
