"""How a question is asked, and what the report says."""

from django.utils.translation import gettext_lazy as _

from devices.adapters.contract import Finish, Job, Responder, Watcher
from evaluations.hooks import Method, Reporting, Running
from quiz import rules
from reports.content.blocks import Block, facts, section
from reports.content.sections import ReportSections
from scoring.automatic import storable
from web.tags import say


def ask(adapter: Responder, job: Job, watcher: Watcher) -> Finish:
    [reply] = adapter.ask([job.case.question], watcher)
    # Scored as it is stored, so that a verifier scores the same text.
    output = storable(reply.text, 1000)
    value = rules.score(job.case, output)
    return Finish(
        outcome="pass" if value["right"] else "fail",
        seconds=reply.seconds,
        output=output,
        judgements={"answer": (value, rules.SCORER)},
    )


class QuizReport(ReportSections):
    def conclusion(self) -> list[str]:
        return [say(self.subject.standard.decision_rule)]

    def results(self) -> list[Block]:
        passed = "{right} / {questions}".format(**self.subject.grade.figures)
        return [section(_("Result"), facts((_("Passed"), passed)))]


METHOD = Method(
    running=Running(by_hand=lambda case: False, run_attempt=ask),
    reporting=Reporting(sections=QuizReport),
)
