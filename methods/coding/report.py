"""What the report and the certificate of a code assistant print."""

from collections import Counter, defaultdict
from decimal import ROUND_HALF_UP, Decimal
from itertools import islice
from typing import cast

from django.utils.translation import gettext as _

from common.caching import cached_property
from common.grouping import grouped
from common.stats.arithmetic import mean_or_none
from evaluations.freezing import facts_of
from evaluations.labels import variant_name
from labsite.comparison_section import since_previous_section
from methods.coding import labels
from methods.coding.criteria import versions
from methods.coding.findings import Findings
from methods.coding.rules import grader
from methods.coding.rules.answers import CodeAnswer, rubric_name
from methods.coding.rules.languages import LANGUAGES
from methods.coding.services import checks, marking
from reports.content import charts
from reports.content.blocks import MOST_ROWS, Block, facts, section, subheading, table
from reports.content.sections import ReportSections, Rows
from scoring.labels import remarks
from scoring.models import Attempt
from web.tags import colon, commas, say

_MOST_LOSSES = 6


def sections(findings: Findings) -> list[Block]:
    tasks = (findings.section(task, failures=True) for task in findings.grade.figures)
    return [_summary(findings), *tasks]


def _summary(findings: Findings) -> Block:
    lost = ([why, labels.number(points, 3, ROUND_HALF_UP)] for why, points in findings.losses())
    losses = table([(_("Reason"), 4), (_("Points lost"), 1)], lost)
    heading = losses and subheading(_("Where the points went"))
    return section(_("Score and tasks"), findings.overview(), heading, losses, _markers(findings))


def headline(findings: Findings) -> str:
    return f"{labels.number(findings.score)} / 5" if findings.score else _("Undetermined")


def conclusion(findings: Findings) -> list[str]:
    said = _outcome(findings)
    if imported := sum(answer.is_imported for answer in findings.grade.answers.values()):
        said.append(
            _(
                "Answers imported from a file: %d. The lab did not get them from the product, "
                "and they have no time, so none was held to a time limit."
            )
            % imported
        )
    return said


def _outcome(findings: Findings) -> list[str]:
    results = findings.grade.requirements
    if findings.grade.outcome:
        return [_("The build passes: every task in its plan is met.")]
    said = {"not met": _("Tasks not met: %s."), "undetermined": _("Tasks undetermined: %s.")}
    named = {s: [findings.title(t) for t, r in results.items() if r.status == s] for s in said}
    sentences = [said[status] % commas(tasks) for status, tasks in named.items() if tasks]
    return sentences or [_("Nothing was tested.")]


def _markers(findings: Findings) -> Block | None:
    marked = [answer for answer in findings.grade.answers.values() if answer.marks]
    people = Counter(answer.label.inherited for answer in marked if answer.label)
    votes = [vote for answer in findings.grade.answers.values() for vote in answer.votes]
    rows = (
        (_("Answers marked by judge models"), len(marked) - people.total()),
        (_("Answers marked by people"), people[False]),
        (_("Answers with marks carried over"), people[True]),
        (_("Votes that could not be read"), sum(not vote["marks"] for vote in votes)),
    )
    return facts(*rows) if marked or votes else None


def scores_chart(findings: Findings) -> Block | None:
    """A scenario with an unscored answer has no bar."""
    if not (accuracy := findings.grade.requirements.get("accuracy")):
        return None
    scored = findings.grade.figures["accuracy"]["scenarios"]
    waiting = {result.case.labels["scenario"] for result in accuracy.unfinished}
    rows, mark = [], _of_five(findings.conventions.pass_mark)
    for name, rubric in findings.standard.rubrics.items():
        if name in scored or name in waiting:
            its = {} if name in waiting else scored[name]
            score, low, high = (_of_five(its.get(figure)) for figure in ("score", "low", "high"))
            text = labels.number(its.get("score"))
            rows.append(
                charts.bar(say(rubric.title), score, text, interval=(low, high), limit=mark)
            )
    return charts.bars(_("Score by scenario"), rows, axis=("0", "5"))


def _losses_chart(findings: Findings) -> Block | None:
    losses = [loss for loss in findings.losses()[:_MOST_LOSSES] if loss[1]]
    if not (losses and findings.score):
        return None
    most, texts = losses[0][1], [labels.number(lost, 3, ROUND_HALF_UP) for _why, lost in losses]
    rows = (charts.bar(why, n / most, text) for (why, n), text in zip(losses, texts, strict=True))
    return charts.bars(_("Largest losses of points"), rows, axis=("0", texts[0]))


def _of_five(score: Decimal | str | None) -> Decimal | None:
    return None if score is None else Decimal(score) / 5


class CodingReport(ReportSections):
    @cached_property
    def findings(self) -> Findings:
        evaluation = self.subject.evaluation
        grade = cast(grader.CodingGrade, self.subject.grade)
        return Findings(marking.standard_of(evaluation), marking.conventions_of(evaluation), grade)

    def outcome_label(self) -> str:
        return _("Score of the build")

    def headline(self) -> str:
        return headline(self.findings)

    def conclusion(self) -> list[str]:
        return conclusion(self.findings)

    def charts(self) -> list[Block | None]:
        return [scores_chart(self.findings), _losses_chart(self.findings)]

    def results(self) -> list[Block]:
        return [*sections(self.findings), *since_previous_section(self.subject.evaluation, "score")]

    def convention_facts(self) -> Rows:
        conventions = self.findings.conventions
        used = self.subject.scorers("checks", "roes")
        environments = {scorer.pop(checks.ENVIRONMENT, "") for scorer in used}
        scorers = {
            " ".join(f"{name} {value}" for name, value in scorer.items()).removeprefix("name ")
            for scorer in used
        }
        cases = (answer.case for answer in self.findings.grade.answers.values())
        further = {
            _("Environment of libraries"): "\n".join(sorted(environments - {""})),
            _("Cases without a reference, and so without RoES"): len(
                {case.key for case in cases if "reference" in case.labels}
            ),
        }
        points = conventions.deductions.items()
        return [
            (_("Pass mark"), conventions.pass_mark),
            (_("Deductions"), commas(f"{labels.SEVERITIES[s]} {n}" for s, n in points)),
            (_("Deduction for a failed check"), conventions.failed_check),
            (_("Scorers"), "\n".join(sorted(scorers))),
            *((label, value) for label, value in further.items() if value),
            *self._versions(),
        ]

    def _versions(self) -> Rows:
        """Of the rubrics, judge prompts and rule sets that the plan's cases use."""
        standard, answers = self.findings.standard, self.findings.grade.answers.values()
        history = versions.history(standard) if standard.revision else {}
        rubrics = {rubric_name(answer.case): say(answer.rubric.title) for answer in answers}
        used = {answer.case.labels["language"] for answer in answers}
        languages = {name: LANGUAGES[name].title for name in standard.lint_rules if name in used}
        judged = rubrics if self.findings.conventions.judges else {}
        rows: list[tuple[object, object]] = []
        for label, kind, titles in (
            (_("Versions of the rubrics"), versions.RUBRIC, rubrics),
            (_("Versions of the judge prompts"), versions.PROMPT, judged),
            (_("Versions of the rule sets"), versions.RULES, languages),
        ):
            named = {t: versions.name(standard, history.get((kind, k))) for k, t in titles.items()}
            lines = (f"{commas(its)}{colon()}{v}" for v, its in grouped(named, named.get).items())
            rows += [(label, "\n".join(lines))] if titles else []
        return rows

    def attempts(self) -> list[Block | None]:
        """A row for each case and task, with whatever people did to its answers."""
        cases = grouped(self.findings.grade.answers.values(), lambda a: (a.task, a.case.key))
        columns = [(_("Task"), 3), (_("Answers passed"), 3), (_("Score"), 2), (_("Remarks"), 8)]
        # No report prints more.
        printed = [answer for its in islice(cases.values(), MOST_ROWS) for answer in its]
        loaded = self.subject.loaded([j.record.id for a in printed for j in a.result.attempts])
        rows = (self._row(its, loaded) for its in cases.values())
        return [table([(_("Case"), 3), (_("Title"), 6), *columns], rows)]

    def certificate_title(self) -> str:
        return _("Code assistant certificate")

    def certificate_statement(self) -> str:
        return (
            _("The product below was tested under %s and passed, with a score of")
            % self._designation
        )

    def attested(self) -> Rows:
        findings, plan = self.findings, self.subject.evaluation.plan
        assert plan, "a certificate follows a plan"
        scenarios = findings.grade.figures["accuracy"]["scenarios"]
        imported = sum(answer.is_imported for answer in findings.grade.answers.values())
        return [
            (_("Scenarios"), commas(say(findings.standard.rubrics[s].title) for s in scenarios)),
            (_("Tasks"), commas(map(findings.title, findings.grade.requirements))),
            # A score means little without what it was earned on.
            *(row for row in facts_of(plan) if row[0] in (_("Case set"), _("Different cases"))),
            *([(_("Answers imported from a file"), imported)] if imported else []),
        ]

    def _row(self, answers: list[CodeAnswer], loaded: dict[str, Attempt]) -> list[object]:
        case, scores = answers[0].case, [a.total.score for a in answers if a.total]
        remarked = defaultdict(list)
        for answer in answers:
            for judged in answer.result.attempts:
                attempt = loaded.get(judged.record.id)
                for line in remarks(self.subject.standard, attempt) if attempt else ():
                    remarked[line].append(variant_name(self.subject.standard, answer.case))
        return [
            case.key,
            say(case.title),
            self.findings.title(answers[0].task),
            f"{sum(answer.passed for answer in answers)} / {len(answers)}",
            labels.number(mean_or_none(scores)),
            "\n".join(f"{commas(variants)}{colon()}{line}" for line, variants in remarked.items()),
        ]
