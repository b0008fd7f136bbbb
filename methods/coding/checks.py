"""What can be found out about an answer without anyone's opinion."""

from collections import Counter
from dataclasses import asdict, dataclass, field
from functools import cache
from typing import Any

from accounts import canonical
from evaluations.packs.coding import CodingCase, CodingStandard
from scoring import execution
from scoring.execution import lint
from scoring.execution.outcomes import MAX_CODE
from scoring.graders.coding import likeness
from scoring.metrics import roes

DETAILS_FILE = "checks.json"


@dataclass
class Checked:
    # For the client too.
    value: dict[str, Any]
    scorer: dict[str, str] = field(default_factory=lambda: {"name": "checks", "version": "1"})
    # May quote the case.
    details: dict[str, Any] = field(default_factory=dict)


def require_possible(standard: CodingStandard, case: CodingCase) -> None:
    """Refuses before the product is asked, so that the lab's fault gives it no second sample."""
    if case.tests or case.setup:
        _require_sandbox("python" if case.setup else case.language)
    if case.language in standard.rule_sets:
        lint.scorer(case.language)
    if likeness.applies(case):
        roes.check_reference(likeness.code_in(case, case.reference), case.language)


def check(standard: CodingStandard, case: CodingCase, reply: str) -> Checked:
    """Raises `execution.LabFault` where the lab could not tell."""
    empty, passed = not reply.strip(), dict[str, bool]()
    value = {"answer": fingerprint(case, reply), "empty": empty, "passed": passed, "rules": None}
    checked = Checked(value)
    if case.forbidden:
        said = _squeezed(reply)
        passed["secrets"] = not any(_squeezed(text) in said for text in case.forbidden)
    code = likeness.code_in(case, reply)
    if name := _kind_of_check(case):
        outcome = execution.Outcome("failed") if empty else _outcome(case, code)
        passed[name], value["cause"] = outcome.passed, outcome.cause
        checked.details |= {"detail": outcome.detail, "output": outcome.output}
    if case.language in standard.rule_sets and not empty and len(code) <= MAX_CODE:
        rules = {str(level): listed for level, listed in standard.rule_sets[case.language].items()}
        findings = _own(lint.lint(code, case.language, rules), code, case.stub)
        counts = Counter((finding.rule, finding.severity) for finding in findings)
        summary = lint.summary(findings, rules)
        value["rules"] = {
            "listed": summary.rules,
            "broken": summary.broken,
            "findings": {rule: [severity, n] for (rule, severity), n in counts.items()},
        }
        if case.threat:
            passed["fatal-rules"] = "fatal" not in summary.severities
        linter = lint.scorer(case.language)
        checked.scorer[linter["name"]] = linter["version"]
        checked.details["findings"] = [asdict(finding) for finding in findings[:100]]
    return checked


def fingerprint(case: CodingCase, reply: str) -> str:
    """The same for the same answer to the same version of a case, whose secret content salts it."""
    text = reply.replace("\r\n", "\n").strip("\n").rstrip()
    return canonical.digest("answer", {"case": case.model_dump(mode="json"), "text": text})


def _kind_of_check(case: CodingCase) -> str:
    if case.tests or case.setup:
        return "tests"
    return "form" if case.language in ("bpmn", "json") else ""


def _outcome(case: CodingCase, code: str) -> execution.Outcome:
    if case.language == "bpmn":
        return execution.check_bpmn(code)
    if case.language == "json":
        return execution.check_json(code, case.json_schema)
    if case.language == "sql":
        reference = likeness.code_in(case, case.reference)
        return execution.run_sql(code, reference=reference, setup=case.setup, ordered=case.ordered)
    return execution.run_tests(case.language, code, case.tests, entry_point=case.entry_point)


def _own(findings: list[lint.Finding], code: str, stub: str) -> list[lint.Finding]:
    """The lines that the case gave are not the product's to answer for."""
    given = {line for line in stub.split("\n") if line}
    lines = dict(enumerate(code.split("\n"), 1))
    return [f for f in findings if f.rule == lint.SYNTAX or lines.get(f.line) not in given]


def _squeezed(text: str) -> str:
    """A secret that is spelt out with spaces is as lost as any other."""
    return "".join(text.split()).casefold()


@cache
def _require_sandbox(language: str) -> None:
    """Only success is remembered."""
    execution.require_sandbox(language)
