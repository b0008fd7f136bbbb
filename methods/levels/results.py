"""The grade, each requirement, generation quality, coverage, time limits and conditions."""

from collections.abc import Iterator
from typing import cast

from django.utils.translation import gettext as _

from evaluations.freezing import source_facts
from evaluations.labels import level as level_name
from evaluations.models import Waiver
from evaluations.outline import CaseOutline
from methods.levels import labels
from methods.levels.rules import coverage
from methods.levels.rules.generation import SampleResult
from methods.levels.rules.grader import LevelsGrade
from methods.levels.rules.schema import LevelsStandard
from reports.content import room, sound
from reports.content.blocks import (
    Block,
    Subject,
    bullets,
    facts,
    paragraph,
    section,
    state,
    subheading,
    table,
)
from scoring.history import Evaluation
from web.tags import colon, commas, say, semicolons

_USUAL_SECONDS = 300
# The standards that set this limit themselves, and where.
_LIMIT_CLAUSES = {"gbz-177.3": "A.1.1"}


def sections(subject: Subject) -> list[Block]:
    return [
        section(_("Grade"), *_grade(subject)),
        section(_("Generation quality"), *_generation(subject)),
        section(_("Coverage"), *_coverage(subject)),
        section(_("Time limits"), *_time_limits(subject)),
        section(_("Room conditions"), *room.conditions(subject), *sound.levels(subject.commission)),
    ]


def _grade(subject: Subject) -> Iterator[Block | None]:
    standard, grade = cast(LevelsStandard, subject.standard), cast(LevelsGrade, subject.grade)
    yield facts(
        *(
            (say(name), level_name(standard, grade.sides[side]))
            for side, name in standard.sides.items()
        ),
        (
            _("Overall") if standard.sides else _("Level achieved"),
            level_name(standard, grade.level),
        ),
    )
    if missing := grade.missing(subject.commission.target):
        yield subheading(_("What is missing for L%d") % subject.commission.target)
        yield table(
            [(_("Clause"), 13), (_("Requirement"), 22), (_("Result"), 16), (_("Reason"), 49)],
            (
                (
                    r.requirement.id,
                    say(r.requirement.title),
                    state(r.status),
                    labels.shortfall(standard, r),
                )
                for r in missing
            ),
        )
    method = [(_("Method"), 11)] if standard.methods else []
    for side, title in standard.parts.items():
        yield subheading(say(title))
        yield table(
            [
                (_("Clause"), 13),
                (_("Level"), 7),
                (_("Requirement"), 43),
                *method,
                (_("Cases passed"), 10),
                (_("Result"), 16),
            ],
            (
                (
                    r.requirement.id,
                    f"L{r.requirement.level}",
                    say(r.requirement.text),
                    *(r.requirement.method for _column in method),
                    None if r.tasks else f"{len(r.passed)} / {len(r.cases)}",
                    state(r.status),
                )
                for r in grade.requirements.values()
                if r.requirement.side == side
            ),
        )


def _generation(subject: Subject) -> Iterator[Block | None]:
    for result in subject.grade.requirements.values():
        for task in result.tasks:
            measure, metric = result.requirement.measure, labels.METRICS[task.task]
            assert measure, "only a measured requirement has tasks"
            yield subheading(f"{labels.text_task(task.task)} ({result.requirement.id})")
            yield table(
                [
                    (_("Characters a second"), 25),
                    (metric, 25),
                    (_("Interval (95 percent)"), 30),
                    (_("Result"), 20),
                ],
                [
                    (
                        task.speed,
                        task.quality,
                        task.interval and "{} – {}".format(*task.interval),
                        state(task.status),
                    ),
                    (f"> {measure.speed_above}", f"≥ {measure.quality_at_least}", "", _("Limit")),
                ],
            )
            yield paragraph(labels.sensitivity(task))
            yield table(
                [
                    (_("Text sample"), 13),
                    (_("Characters"), 13),
                    (_("Seconds"), 12),
                    (_("Characters a second"), 14),
                    (_("Score"), 12),
                    ("α", 6),
                    (_("α set by"), 30),
                ],
                (
                    (
                        s.result.case.key,
                        s.characters,
                        s.seconds,
                        s.speed,
                        s.score if s.score is None else f"{s.score:.4f}",
                        s.alpha,
                        _alpha_source(subject, s),
                    )
                    for s in task.samples
                ),
            )


def _alpha_source(subject: Subject, sample: SampleResult) -> str | None:
    deciding = sample.result.deciding
    if deciding is None or sample.alpha is None:
        return None
    judgements = subject.loaded([deciding.record.id])[deciding.record.id].judgements.all()
    calls = [j for j in judgements if j.dimension == "alpha" and j.value["alpha"] == sample.alpha]
    if (call := calls[-1]).judge:
        return call.judge.name
    return _("Model (cosine %s)") % call.value["cosine"] if call.value.get("cosine") else _("Rule")


def _coverage(subject: Subject) -> Iterator[Block | None]:
    plan, standard = subject.evaluation.plan, cast(LevelsStandard, subject.standard)
    if plan is None:
        yield paragraph(_("No plan was frozen."))
        return
    outline = plan.outline
    names = (
        labels.scenario(standard, name) for name in coverage.scenarios(outline, outline.target)
    )
    proposal = subject.commission.proposals.filter(state="approved").first()
    yield facts(
        (
            _("Plan"),
            _("Revision %(revision)d, %(cases)d cases")
            % {"revision": plan.revision, "cases": len(outline.cases)},
        ),
        *source_facts(outline),
        (_("Scenarios"), commas(names)),
        (
            _("Seed of the draw"),
            str(plan.seed) if standard.tasks or standard.has_text_tasks else "",
        ),
        (
            _("The client's own scenarios"),
            proposal
            and any(c.proposed for c in outline.cases)
            and f"{proposal.reviewer}{colon()}{proposal.reason}",
        ),
        (
            _("The client's case set"),
            proposal and any(c.proposed for c in outline.cases) and str(proposal.source or ""),
        ),
    )
    yield table(
        [(_("Difficulty"), 12), (_("Tasks selected"), 14), (_("Needed"), 11), (_("Left out"), 63)],
        (
            (
                f"L{share.difficulty}",
                f"{len(share.selected)} / {share.total}",
                share.needed,
                semicolons(
                    f"{id} {say(standard.tasks[id].title)}" if id in standard.tasks else id
                    for id in share.left_out
                )
                or None,
            )
            for share in coverage.task_shares(outline, outline.target)
        ),
    )
    waivers = Waiver.objects.filter(id__in=plan.waivers).select_related("actor")
    revisions = subject.commission.plans.filter(revision__gt=1).values_list("revision", "reason")
    yield bullets(
        [
            *(labels.swap(swap) for swap in plan.swaps),
            *(
                f"{labels.waiver(waiver)} {waiver.actor}{colon()}{waiver.reason}"
                for waiver in waivers
            ),
            *(
                _("Revision %(revision)d: %(reason)s") % {"revision": n, "reason": why}
                for n, why in revisions
            ),
        ]
    )


def time_limit_deviation(evaluation: Evaluation) -> str:
    """A sentence for the conclusion, if any case departs from the standard's limit."""
    clause = _LIMIT_CLAUSES.get(evaluation.standard.id)
    count = len(_with_unusual_limit(evaluation))
    if not (clause and count):
        return ""
    text = _("Deviation from %(clause)s: cases with a time limit other than 5 minutes: %(count)d.")
    return text % {"clause": clause, "count": count}


def _time_limits(subject: Subject) -> Iterator[Block | None]:
    if subject.evaluation.plan is None:
        return
    if not (cases := _with_unusual_limit(subject.evaluation)):
        yield paragraph(_("Every case had 5 minutes."))
        return
    deviation = time_limit_deviation(subject.evaluation)
    yield paragraph(deviation or _("Cases had 5 minutes, except for these."))
    yield table(
        [(_("Case"), 15), (_("Title"), 60), (_("Time limit in seconds"), 25)],
        ((case.key, say(case.title), case.time_limit) for case in cases),
    )


def _with_unusual_limit(evaluation: Evaluation) -> list[CaseOutline]:
    return [case for case in evaluation.outline.cases if case.time_limit != _USUAL_SECONDS]
