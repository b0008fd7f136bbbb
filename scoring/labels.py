"""States, verdicts and shortfalls in words, for pages and reports alike."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from evaluations.models import Commission
from evaluations.packs.schema import Standard
from methods.levels import plan_labels
from methods.levels.rules.generation import TaskResult
from methods.levels.rules.schema import Measure
from scoring.bench import TIMER
from scoring.clock import Stop
from scoring.graders.attempts import CaseResult
from scoring.graders.grade import RequirementResult
from scoring.graders.records import Conditions, Status
from scoring.models import Attempt, Run
from web.languages import for_reader
from web.tags import colon, commas, moment, say, semicolons, some

STATES = {
    "met": gettext_lazy("Met"),
    "not met": gettext_lazy("Not met"),
    "undetermined": gettext_lazy("Undetermined"),
    "open": pgettext_lazy("case", "Open"),
    "review": gettext_lazy("Awaiting review"),
    "passed": gettext_lazy("Passed"),
    "failed": gettext_lazy("Failed"),
    "running": gettext_lazy("Running"),
    "stopped": gettext_lazy("Awaiting verdict"),
    "interrupted": gettext_lazy("Interrupted"),
    "void": gettext_lazy("Void"),
    "unmeasured": gettext_lazy("No room reading"),
    "entered": gettext_lazy("Output entered"),
}
OUTCOMES = {
    "pass": gettext_lazy("Pass"),
    "fail": gettext_lazy("Fail"),
    "interrupted": gettext_lazy("Interrupted"),
    "abandoned": gettext_lazy("Abandoned"),
}
ANSWERS = {True: gettext_lazy("Approved"), False: gettext_lazy("Refused")}
VARIANTS = {
    "word-f1": gettext_lazy("F1 over words"),
    "char-f1": gettext_lazy("F1 over characters"),
    "word-recall": gettext_lazy("recall over words"),
    "char-recall": gettext_lazy("recall over characters"),
    "word": gettext_lazy("BLEU over words"),
    "char": gettext_lazy("BLEU over characters"),
}
METRICS = {"summary": "enROUGE-L", "translation": "enBLEU"}


def shown_state(state: str, is_sample: object) -> str:
    """A text sample does not pass: its output is entered, and the set is judged."""
    return "entered" if is_sample and state == "passed" else state


def verdict(standard: Standard, value: Mapping[str, Any]) -> str:
    if cause := value.get("cause"):
        return f"{OUTCOMES['interrupted']} ({say(standard.causes[cause])})"
    if "dispute" in value and value["outcome"] == "abandoned":
        return _("Set aside after a dispute")
    text = str(OUTCOMES[value["outcome"]])
    if "score" in value:
        return f"{text} ({value['score']})"
    return f"{text} ({', '.join(value['failed'])})" if value.get("failed") else text


def remarks(standard: Standard, attempt: Attempt) -> list[str]:
    """An attempt's story beyond a plain verdict: causes, notes, corrections and approvals."""
    judgements = attempt.judgements.all()
    corrected = {judgement.supersedes_id for judgement in judgements}
    lines = []
    for judgement in judgements:
        approval = getattr(judgement, "approval", None)
        is_verdict = judgement.dimension == "verdict"
        detailed = is_verdict and len(judgement.value) > 1
        if not is_verdict and judgement.value.get("alpha") is None:
            continue
        said = (
            verdict(standard, judgement.value) if is_verdict else f"α = {judgement.value['alpha']}"
        )
        if "set_aside" in judgement.value:
            names = {"what": said, "who": judgement.judge, "why": judgement.note}
            lines.append(_("%(what)s. Set aside by %(who)s: %(why)s") % names)
            continue
        if "dispute" in judgement.value:
            upheld = (
                _("Passed after a dispute, by %(who)s: %(why)s")
                if judgement.value["outcome"] == "pass"
                else _("Set aside after a dispute, by %(who)s: %(why)s")
            )
            lines.append(upheld % {"who": judgement.judge, "why": judgement.note})
            lines += [said] if "cause" in judgement.value else []
            continue
        if is_verdict and judgement.scorer == TIMER:
            said = _("Failed on the time limit")
        elif judgement.supersedes_id and (is_verdict or judgement.note):
            names = {"who": judgement.judge, "when": moment(judgement.recorded), "what": said}
            said = _("Corrected by %(who)s at %(when)s to: %(what)s") % names
        elif not (judgement.note or approval or judgement.id in corrected or detailed):
            continue
        lines.append(f"{said}{colon()}{for_reader(judgement.note)}" if judgement.note else said)
        if approval:
            answer = (
                _("Approved by %(who)s: %(why)s")
                if approval.approved
                else _("Refused by %(who)s: %(why)s")
            )
            lines.append(answer % {"who": approval.actor, "why": approval.reason})
    ending = getattr(attempt, "ending", None)
    if ending and "polling_error" in ending.measures:
        lines.append(_("Polling error: up to %s s.") % ending.measures["polling_error"])
    if ending and (stop := Stop.from_measures(ending.measures)).delay >= 1:
        said = _("Stopped at %(own)s s by the bench's clock; the server heard of it at %(late)s s.")
        lines.append(said % {"own": stop.seconds, "late": stop.server_seconds})
    if voiding := getattr(attempt, "voiding", None):
        lines.append(f"{STATES['void']}{colon()}{for_reader(voiding.reason)}")
    return lines


def named_runs(commission: Commission) -> list[tuple[str, Run]]:
    """Without the bench runs that have no attempt, which only name an automatic run's build."""
    used = Q(driven=True) | Exists(Attempt.objects.filter(run=OuterRef("id")))
    numbers = {True: count(1), False: count(1)}
    return [
        ((_("Automatic %d") if run.driven else _("Bench %d")) % next(numbers[run.driven]), run)
        for run in commission.runs.filter(used).select_related("sample", "actor")
    ]


def conditions(standard: Standard, room: Conditions) -> str:
    values = dict(room.values)
    parts = [
        f"{values[name]} {q.unit}" for name, q in standard.conditions.items() if name in values
    ]
    return " · ".join([*parts, *([_("outdoors")] if room.outdoor else [])])


def shortfall(standard: Standard, result: RequirementResult) -> str:
    """Exactly why a requirement is not met, or not yet."""
    requirement = result.requirement
    if not result.cases:
        return _("No case is planned.")
    if requirement.measure:
        return " ".join(task_shortfall(requirement.measure, task) for task in result.tasks)
    parts = []
    if requirement.count:
        kinds = commas(say(standard.kinds[kind]) for kind in result.kinds_passed) or "—"
        names = {"need": result.kinds_needed, "kinds": kinds}
        parts.append(_("Kinds needed: %(need)d. Passed: %(kinds)s.") % names)
    if result.failed:
        parts.append(_("Failed: %s.") % _keys(result.failed))
    if result.unfinished:
        parts.append(_("Not finished: %s.") % _keys(result.unfinished))
    return " ".join(parts) or _("No case shows it. Add one in a revised plan.")


def task_shortfall(measure: Measure, task: TaskResult) -> str:
    parts = []
    if task.speed is not None and task.speed <= measure.speed_above:
        names = {"value": task.speed, "limit": measure.speed_above}
        parts.append(
            _("The speed of %(value)s characters a second is not above %(limit)s.") % names
        )
    if task.quality is not None and task.quality < measure.quality_at_least:
        values = {
            "metric": METRICS[task.task],
            "value": task.quality,
            "limit": measure.quality_at_least,
        }
        parts.append(_("%(metric)s of %(value)s is below %(limit)s.") % values)
    if task.status == Status.UNDETERMINED:
        if unrun := [s.result for s in task.samples if not s.result.finished]:
            parts.append(_("Not finished: %s.") % _keys(unrun))
        if unjudged := [s.result for s in task.samples if s.result.finished and s.alpha is None]:
            parts.append(_("α is not settled: %s.") % _keys(unjudged))
    return f"{plan_labels.text_task(task.task)}{colon()}{' '.join(parts)}" if parts else ""


def sensitivity(task: TaskResult) -> str:
    if not task.sensitive_to:
        return ""
    others = semicolons(f"{VARIANTS[name]} {value}" for name, value in task.sensitive_to.items())
    return _("Another reasonable convention would change this task's verdict: %s.") % others


def _keys(cases: Sequence[CaseResult]) -> str:
    return some(result.case.key for result in cases)
