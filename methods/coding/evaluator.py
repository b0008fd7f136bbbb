"""Code assistants in `gradelab eval`."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from threading import BoundedSemaphore
from typing import Any

from django.utils.translation import gettext as _

from common.errors import Refusal
from common.grouping import grouped
from devices.adapters.contract import DeviceError, Finish, Job, Remote, Reply, Watcher
from evaluations.hooks import Explaining
from evaluations.outline import CaseOutline
from evaluations.packs.schema import LAB_FAULT
from labsite.evaluating import endpoints
from labsite.evaluating.hooks import Evaluator, ReadyAnswers, Verdict
from methods.coding import answer_sheet, execution, explanations, labels
from methods.coding.execution import environments
from methods.coding.rules import answers, totals
from methods.coding.rules.grader import CodingGrade
from methods.coding.rules.schema import (
    SECURITY,
    CodingCase,
    CodingConventions,
    CodingStandard,
    JudgeName,
)
from methods.coding.services import answering, ballots, checks
from methods.coding.writing.sheet import SHEET
from scoring.graders.attempts import CaseResult
from web.languages import for_reader

_JUDGE = "GRADELAB_JUDGE_"
# On a crowded machine, sound code could run out of elapsed time.
_CHECKING = BoundedSemaphore(2 * (os.cpu_count() or 1))


class CodingEvaluator(Evaluator):
    sheet = SHEET
    explaining = Explaining(case=explanations.case_text, actual=explanations.actual)

    def __init__(self, standard: CodingStandard) -> None:
        super().__init__(standard)
        self._judges: dict[str, endpoints.Endpoint] = {}
        # By case, the environment that it needs, with its versions.
        self._environments: dict[str, str] = {}
        self._register_judges()
        self.setting = [[j.connection.url, j.connection.options] for j in self._judges.values()]

    def conventions(self, samples: int) -> CodingConventions:
        judges = tuple(JudgeName(id=name, name=name, model=name) for name in self._judges)
        chosen = {"k": samples, "judges": judges, "tests_decide": not judges}
        return self.standard.conventions.model_copy(update=chosen)

    def labels(self, case: CodingCase) -> dict[str, str]:
        if case.environment and case.environment in environments.names():
            self._environments[case.key] = environments.described(case.environment)
        return {"task": SECURITY if case.threat else "accuracy"}

    def require_ready(self, cases: Sequence[CodingCase]) -> None:
        if lacking := execution.lacking(sorted({case.language for case in cases})):
            advice = _("Nothing was tested. Install what is missing, or add: --skip language=%s")
            raise Refusal("\n".join([*dict.fromkeys(lacking.values()), advice % ",".join(lacking)]))

    def read_answers(self, cases: Sequence[CaseOutline], content: bytes, name: str) -> ReadyAnswers:
        read = answer_sheet.read_answers((case.key for case in cases), content, name)
        return ReadyAnswers(grouped(read.whole(), lambda answer: answer.key), read.not_read)

    def ask(self, adapter: Remote, job: Job, watcher: Watcher) -> Finish:
        self._require_possible(job)
        reply = answering.ask(adapter, job.case, job.time_limit, watcher)
        return self._examine(job, reply, watcher)

    def check(self, answer: answer_sheet.ReadyAnswer, job: Job, watcher: Watcher) -> Finish:
        self._require_possible(job)
        return self._examine(job, answering.untimed(answer.text), watcher)

    def detail(self, finish: Finish) -> str:
        evidence = {name: json.loads(content) for name, content in finish.evidence}
        checked = evidence.get(checks.DETAILS_FILE, {})
        said = evidence.get(ballots.REASONS_FILE, {})
        lines = [checked.get("detail"), checked.get("output"), *_said_by_judges(said)]
        return "\n".join(line.rstrip() for line in lines if line)

    def verdict(self, grade: CodingGrade, result: CaseResult) -> Verdict:
        answer = grade.answers[result.case.item]
        assert answer.attempt, "the answer came"
        total = answer.total.score if answer.total and self._judges else None
        scores = {"checks": (answer.checks or {})["passed"], "roes": answer.roes, "total": total}
        if environment := self._environments.get(result.case.key):
            scores[checks.ENVIRONMENT] = environment
        if answer.passed:
            return Verdict(True, "", scores)
        if result.finished or explanations.failed_a_check(answer.attempt.record):
            return Verdict(False, explanations.why_failed(self.standard, answer), scores)
        return Verdict(None, _("The case has no tests, so it needs a judge."), scores)

    def figures(self, grade: CodingGrade) -> dict[str, Any]:
        """Without a judge, the build's score would only repeat its pass rate."""
        if self._judges:
            return grade.figures
        found = grade.figures.get("accuracy", {})
        return {"accuracy": {name: found.get(name) for name in ("execution", "compliance")}}

    def headlines(self, figures: Mapping[str, Any]) -> dict[str, str]:
        found = figures.get("accuracy", {})
        rates = (found.get("execution") or {}).get("pass_at", {})
        shown = {f"pass@{k}": labels.percent(rates[k]) for k in sorted(rates, key=int)}
        if self._judges:
            score = None if found.get("open") else found.get("score")
            shown[_("Score, of 5")] = labels.number(score)
        return shown

    def _require_possible(self, job: Job) -> None:
        with _CHECKING:
            checks.require_possible(job.standard, job.case)

    def _examine(self, job: Job, reply: Reply, watcher: Watcher) -> Finish:
        with _CHECKING:
            watcher.alive()
            finish, reading = answering.examine(job, job.case, reply)
            checked = finish.judgements[answers.CHECKS][0]
            try:
                checks.require_sound_for(job.case, passed=checked.get("cause") == "passed")
            except Refusal as unsound:
                finish.outcome, finish.cause, finish.note = "interrupted", LAB_FAULT, str(unsound)
                return finish
        if answering.needs_votes(job, finish):
            judges = {name: partial(_connect, judge) for name, judge in self._judges.items()}
            poll = ballots.poll(job.standard, job.conventions, job.case, reading, watcher, judges)
            answering.add_votes(finish, poll)
            if totals.elect(poll.value["votes"]) is None:
                finish.cause, finish.note = LAB_FAULT, _("The judges gave no marks.")
        answering.decide(job, finish)
        return finish

    def _register_judges(self) -> None:
        """Each is asked once, as in the lab, so that no run is spent on one that is down."""
        url, models, key, written = (
            os.getenv(_JUDGE + name, "") for name in ("URL", "MODEL", "KEY", "OPTIONS")
        )
        if bool(url) != bool(models):
            raise Refusal(_("A judge needs both GRADELAB_JUDGE_URL and GRADELAB_JUDGE_MODEL."))
        given = endpoints.parse_options(written or "{}", f"{_JUDGE}OPTIONS")

        def register(model: str, options: dict[str, Any]) -> None:
            judge = endpoints.endpoint(url, "openai", model, options, key)
            with _connect(judge) as adapter:
                adapter.check()
                self.simulated |= adapter.is_simulated()
            self._judges[model] = judge

        for model in filter(None, map(str.strip, models.split(","))):
            # Refuses options of another shape.
            endpoints.endpoint(url, "openai", model, given, key)
            try:
                ballots.steadily(partial(register, model), given)
            except DeviceError as error:
                names = {"model": model, "cause": error}
                raise Refusal(_("The judge %(model)s cannot be used. %(cause)s") % names) from None


def _connect(judge: endpoints.Endpoint) -> closing[Remote]:
    return closing(judge.connect())


def _said_by_judges(said: Mapping[str, Any]) -> Iterator[str]:
    for judge, its in said.items():
        if "problem" in its:
            yield f"{judge}: {for_reader(its['problem'])}"
        yield from (f"{judge} · {name}: {why}" for name, why in its.get("reasons", {}).items())
