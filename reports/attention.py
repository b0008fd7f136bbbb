"""What deserves a reviewer's look before a report is approved or signed. None of it is a fault."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from django.db.models import Prefetch, QuerySet
from django.urls import reverse, reverse_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.plain_rows import as_text, dashed
from common.caching import cached_property
from evaluations.labels import case_name, item_names
from evaluations.outline import CaseOutline
from scoring import labels, observations
from scoring.deferred import DOUBTS
from scoring.graders.attempts import AttemptState, JudgedAttempt
from scoring.graders.grade import Grade
from scoring.history import Evaluation
from scoring.models import Attempt, CarryOver, Judgement
from web.languages import for_reader
from web.pages import Words
from web.tags import say

SHORTEST_SECONDS, SHORTEST_SHARE = Decimal(3), Decimal("0.02")
_NEARLY_LATE = Decimal("0.95")
_COUNTED = (AttemptState.PASSED, AttemptState.FAILED)
# Each topic's title, and the rule that fills it.
TOPICS: dict[str, tuple[Words, Words]] = {
    "short": (
        gettext_lazy("Implausibly short attempts"),
        gettext_lazy(
            "A person's attempt that took under 3 seconds, or under a fiftieth of its time limit."
        ),
    ),
    "unobserved": (
        gettext_lazy("Verdicts without evidence"),
        gettext_lazy("A person's pass or failure with no picture, file or words of the product."),
    ),
    "corrected": (
        gettext_lazy("Corrections"),
        gettext_lazy("A person changed a judgement that a person had given."),
    ),
    "overruled": (
        gettext_lazy("Overrulings"),
        gettext_lazy("A person overrode the clock, a check or a model, or upheld a dispute."),
    ),
    "uncounted": (
        gettext_lazy("Attempts that do not count"),
        gettext_lazy("Interrupted or void, so the product could try again."),
    ),
    "deviations": (
        gettext_lazy("Deviations"),
        gettext_lazy("Departures from the method, the plan, the sample's condition or the room's."),
    ),
    "borderline": (
        gettext_lazy("Borderline figures"),
        gettext_lazy(
            "Within a twentieth of a limit, with the limit inside the confidence interval, "
            "or decided by one case or by the last permitted attempt."
        ),
    ),
}


@dataclass(slots=True)
class Point:
    """About one attempt at `case`, or else about `subject`."""

    detail: str = ""
    subject: str = ""
    url: Words = ""
    case: CaseOutline | None = None
    judged: JudgedAttempt | None = None


@dataclass
class Topic:
    name: str
    title: Words
    rule: Words
    points: list[Point]

    @property
    def count(self) -> int:
        return len(self.points)


@dataclass
class Attention:
    """For the build that is graded."""

    evaluation: Evaluation
    grade: Grade

    def topics(self) -> list[Topic]:
        return [self.topic(name) for name in TOPICS]

    def topic(self, name: str) -> Topic:
        return Topic(name, *TOPICS[name], list(getattr(self, f"_{name}")()))

    def described(self, points: Sequence[Point]) -> Sequence[Point]:
        """One page of points, with each attempt's name, link and history filled in."""
        standard, commission = self.evaluation.standard, self.evaluation.commission
        judgements = Prefetch(
            "judgements", Judgement.objects.select_related("judge", "approval__actor")
        )
        rows = Attempt.objects.filter(id__in=[p.judged.record.id for p in points if p.judged])
        rows = rows.select_related("actor", "ending", "voiding").prefetch_related(judgements)
        stored = {str(attempt.id): attempt for attempt in rows}
        for point in points:
            if point.case and point.judged:
                attempt = stored[point.judged.record.id]
                point.subject = (
                    f"{case_name(standard, point.case)} #{attempt.seq} {say(point.case.title)}"
                )
                point.url = reverse("bench-case", args=[commission.id, point.case.item])
                lines = [point.detail, *labels.remarks(standard, attempt), str(attempt.actor or "")]
                point.detail = "\n".join(filter(None, lines))
        return points

    @cached_property
    def _attempts(self) -> list[tuple[CaseOutline, JudgedAttempt]]:
        return [(r.case, judged) for r in self.grade.cases.values() for judged in r.attempts]

    @cached_property
    def _by_people(self) -> list[tuple[CaseOutline, JudgedAttempt]]:
        """The attempts that count, and that a person judged or helped with."""
        return [
            (case, judged)
            for case, judged in self._attempts
            if judged.state in _COUNTED
            and not case.pooled
            and ("answer" in judged.record.calls or any(v.judge for v in judged.record.verdicts))
        ]

    def _short(self) -> Iterator[Point]:
        if not self._by_people:
            return
        attempts = self.evaluation.attempts()
        by_hand = _ids(attempts.filter(run__driven=False))
        # A run's own clock stands still while it waits for a person.
        asked = attempts.filter(run__driven=True, judgements__dimension="answer")
        # Answers that were given afterwards took none of that time.
        asked = asked.exclude(ending__measures__has_key=DOUBTS)
        spans = asked.exclude(ending=None).values_list(as_text("id"), "started", "ending__ended")
        waited = {
            dashed(id): Decimal(f"{(to - since).total_seconds():.3f}") for id, since, to in spans
        }
        said = _("%(seconds)s s, where at least %(least)s s is plausible.")
        for case, judged in self._by_people:
            id, least = judged.record.id, max(SHORTEST_SECONDS, SHORTEST_SHARE * case.time_limit)
            # Not an imported answer that a person corrected: a machine timed that.
            timed = id in by_hand and judged.record.verdicts[0].judge
            seconds = judged.record.seconds if timed else waited.get(id)
            # An inspection is not timed.
            if seconds and seconds < least:
                names = {"seconds": seconds, "least": f"{least.normalize():f}"}
                yield Point(said % names, case=case, judged=judged)

    def _unobserved(self) -> Iterator[Point]:
        if self._by_people:
            bare = _ids(self.evaluation.attempts().exclude(observations.observed()))
            yield from (Point(case=c, judged=j) for c, j in self._by_people if j.record.id in bare)

    def _corrected(self) -> Iterator[Point]:
        return (Point(case=c, judged=j) for c, j, kinds in self._changed if "corrected" in kinds)

    def _overruled(self) -> Iterator[Point]:
        return (Point(case=c, judged=j) for c, j, kinds in self._changed if "overruled" in kinds)

    @cached_property
    def _changed(self) -> list[tuple[CaseOutline, JudgedAttempt, set[str]]]:
        dimensions, changed = ("verdict", *self.evaluation.method.judging.dimensions), []
        for case, judged in self._attempts:
            calls = judged.record.calls
            kinds = {"overruled"} & calls.keys()
            for name in dimensions:
                for old, new in pairwise(calls.get(name, ())):
                    was, now = (
                        c.value if name == "verdict" else c.value.get(name) for c in (old, new)
                    )
                    if new.judge and was not in (None, now):
                        by_reviewer = new.value.keys() & {"dispute", "set_aside"}
                        kinds.add("corrected" if old.judge and not by_reviewer else "overruled")
            if kinds:
                changed.append((case, judged, kinds))
        return changed

    def _uncounted(self) -> Iterator[Point]:
        lost = (AttemptState.INTERRUPTED, AttemptState.VOID)
        return (Point(case=c, judged=j) for c, j in self._attempts if j.state in lost)

    def _deviations(self) -> Iterator[Point]:
        commission, plan = self.evaluation.commission, self.evaluation.plan
        overview, planned = commission.get_absolute_url(), reverse("plan", args=[commission.id])
        if (report := commission.reports.last()) and report.deviations:
            url = reverse("report", args=[commission.id])
            yield Point(report.deviations, _("Additions, deviations and exclusions"), url)
        if commission.end_reason:
            yield Point(commission.end_reason, _("Ended early"), overview)
        if commission.target != commission.first_target:
            codes = map(
                self.evaluation.standard.level_code, (commission.first_target, commission.target)
            )
            yield Point(" → ".join(codes), _("Target level"), overview)
        for sample in commission.samples.exclude(deviation=""):
            yield Point(sample.deviation, f"{_('Sample')} {sample.code}", overview)
        if deviation := self.evaluation.method.reporting.plan_deviation(self.evaluation):
            yield Point(deviation, _("Plan"), planned)
        for waiver in commission.waivers.all():
            yield Point(waiver.reason, f"{_('Granted a waiver')} {waiver.subject}", planned)
        for swap in plan.swaps if plan else ():
            yield Point(swap["reason"], _("Drawn task changed: %s") % swap["case"], planned)
        for number, reason in commission.plans.filter(revision__gt=1).values_list(
            "revision", "reason"
        ):
            yield Point(reason, _("Plan revision %d") % number, planned)
        for finding in commission.findings.select_related("ruling"):
            ruling, url = getattr(finding, "ruling", None), reverse("finding", args=[finding.id])
            said = for_reader(ruling.reason) if ruling else _("Waits for a reviewer")
            yield Point(said, _("Room conditions"), url)
        carried = CarryOver.objects.filter(
            item__commission=commission, to_build=getattr(self.evaluation.run, "build", "")
        )
        items = commission.items.filter(id__in=carried.values("item"))
        names = item_names(self.evaluation.standard, items)
        words = _("%(case)s carried over from %(build)s")
        for item, build, reason in carried.values_list("item", "from_build", "reason"):
            # Only one page of points is shown, and reversing them all would take seconds.
            link = reverse_lazy("bench-case", args=[commission.id, item])
            yield Point(reason, words % {"case": names[item], "build": build}, link)

    def _borderline(self) -> Iterator[Point]:
        if not self.grade.cases:
            return
        url = reverse("grade", args=[self.evaluation.commission.id])
        for name, detail in self.evaluation.method.reporting.borderline(
            self.evaluation, self.grade
        ):
            yield Point(detail, name, url)
        most = self.evaluation.outline.conventions.attempts
        for result in self.grade.cases.values():
            case, judged = result.case, result.deciding
            if judged is None or judged.state != AttemptState.PASSED or case.pooled:
                continue
            if 1 < most == result.counted:
                yield Point(_("Passed on the last permitted attempt."), case=case, judged=judged)
            elif (seconds := judged.record.seconds or 0) >= _NEARLY_LATE * case.time_limit:
                names = {"value": f"{seconds} s", "limit": f"{case.time_limit} s"}
                said = _("%(value)s against a limit of %(limit)s.") % names
                yield Point(said, case=case, judged=judged)


def _ids(attempts: QuerySet[Attempt]) -> set[str]:
    return set(map(dashed, attempts.values_list(as_text("id"), flat=True)))
