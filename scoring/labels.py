"""States and verdicts in words, for pages and reports alike."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from evaluations.hooks import method_of
from evaluations.models import Commission
from evaluations.packs.schema import Standard
from scoring.bench import TIMER
from scoring.clock import Stop
from scoring.graders.attempts import CaseResult
from scoring.graders.grade import RequirementResult
from scoring.graders.records import Conditions
from scoring.models import Attempt, Judgement, Run
from web.languages import for_reader
from web.tags import colon, moment, say, some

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


def shown_state(state: str, pooled: object) -> str:
    """A pooled case does not pass: its output is entered, and the pool is judged."""
    return "entered" if pooled and state == "passed" else state


def verdict(standard: Standard, value: Mapping[str, Any]) -> str:
    if cause := value.get("cause"):
        return f"{OUTCOMES['interrupted']} ({say(standard.causes[cause])})"
    if "dispute" in value and value["outcome"] == "abandoned":
        return _("Set aside after a dispute")
    text = str(OUTCOMES[value["outcome"]])
    if "score" in value:
        return f"{text} ({value['score']})"
    return f"{text} ({', '.join(value['failed'])})" if value.get("failed") else text


def judgement_text(standard: Standard, judgement: Judgement) -> str:
    """Empty for one that people do not give, or that has no value."""
    name, value = judgement.dimension, judgement.value
    if name == "verdict":
        return verdict(standard, value)
    dimension = value.get(name) is not None and method_of(standard).judging.dimensions.get(name)
    return f"{dimension[0]} = {value[name]}" if dimension else ""


def remarks(standard: Standard, attempt: Attempt) -> list[str]:
    """An attempt's history beyond a plain verdict: causes, notes, corrections and approvals."""
    judgements = attempt.judgements.all()
    corrected = {judgement.supersedes_id for judgement in judgements}
    lines = []
    for judgement in judgements:
        approval = getattr(judgement, "approval", None)
        is_verdict = judgement.dimension == "verdict"
        detailed = is_verdict and len(judgement.value) > 1
        if not (said := judgement_text(standard, judgement)):
            continue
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
        f"{values[name]}\N{NO-BREAK SPACE}{q.unit}"
        for name, q in standard.conditions.items()
        if name in values
    ]
    return " · ".join([*parts, *([_("outdoors")] if room.outdoor else [])])


def shortfall(result: RequirementResult) -> str:
    """The cases that keep a requirement from being met."""
    parts = ((_("Failed: %s."), result.failed), (_("Not finished: %s."), result.unfinished))
    return " ".join(text % case_keys(cases) for text, cases in parts if cases)


def case_keys(results: Sequence[CaseResult]) -> str:
    return some(result.case.key for result in results)
