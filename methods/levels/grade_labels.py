"""Why a requirement or a text task falls short, for pages and reports alike."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from methods.levels.plan_labels import text_task
from methods.levels.rules.generation import TaskResult
from methods.levels.rules.grader import LevelsResult
from methods.levels.rules.schema import LevelsStandard, Measure
from scoring import labels
from scoring.graders.records import Status
from web.tags import colon, commas, say, semicolons

VARIANTS = {
    "word-f1": gettext_lazy("F1 over words"),
    "char-f1": gettext_lazy("F1 over characters"),
    "word-recall": gettext_lazy("recall over words"),
    "char-recall": gettext_lazy("recall over characters"),
    "word": gettext_lazy("BLEU over words"),
    "char": gettext_lazy("BLEU over characters"),
}
METRICS = {"summary": "enROUGE-L", "translation": "enBLEU"}


def shortfall(standard: LevelsStandard, result: LevelsResult) -> str:
    """Exactly why a requirement is not met, or not yet."""
    requirement = result.requirement
    if not result.cases:
        return _("No case is planned.")
    if requirement.measure:
        return " ".join(task_shortfall(requirement.measure, task) for task in result.tasks)
    if not requirement.count:
        return labels.shortfall(result) or _("No case shows it. Add one in a revised plan.")
    kinds = commas(say(standard.kinds[kind]) for kind in result.kinds_passed) or "—"
    names = {"need": result.kinds_needed, "kinds": kinds}
    needed = _("Kinds needed: %(need)d. Passed: %(kinds)s.") % names
    return f"{needed} {labels.shortfall(result)}".strip()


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
            parts.append(_("Not finished: %s.") % labels.case_keys(unrun))
        if unjudged := [s.result for s in task.samples if s.result.finished and s.alpha is None]:
            parts.append(_("α is not settled: %s.") % labels.case_keys(unjudged))
    return f"{text_task(task.task)}{colon()}{' '.join(parts)}" if parts else ""


def sensitivity(task: TaskResult) -> str:
    if not task.sensitive_to:
        return ""
    others = semicolons(f"{VARIANTS[name]} {value}" for name, value in task.sensitive_to.items())
    return _("Another reasonable convention would change this task's verdict: %s.") % others
