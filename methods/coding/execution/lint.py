"""A linter's findings on an answer, with the severities of a rule set. No code is run."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from common.errors import gettext as _
from methods.coding.execution.languages import RUNNERS
from methods.coding.execution.linters import SYNTAX, Linter
from methods.coding.execution.outcomes import LabFault
from methods.coding.rules.compliance import Linted
from methods.coding.rules.replies.source import MAX_CODE

# A severity to its rules, gravest first. ruff's may be prefixes, of which the longest decides.
RuleSet = Mapping[str, Sequence[str]]
_RULE = re.compile(r"[A-Za-z][A-Za-z0-9_-]*")


@dataclass(frozen=True)
class LintFinding:
    rule: str
    severity: str
    line: int
    message: str


def lint(code: str, language: str, rules: RuleSet) -> list[LintFinding]:
    """Raises `LabFault` if the linter is missing or fails, which leaves compliance undetermined."""
    if len(code) > MAX_CODE:
        raise LabFault(_("A linter reads at most %d characters of code.") % MAX_CODE)
    severities = {rule: severity for severity in reversed([*rules]) for rule in rules[severity]}
    findings = []
    for rule, line, message in _linter(language).read(code, sorted(severities.keys() - {SYNTAX})):
        entry = _listed_as(rule, rules)
        findings.append(
            LintFinding(rule, severities.get(entry, next(iter(rules))), line, message[:300])
        )
    findings.sort(key=lambda finding: (finding.line, finding.rule))
    # One mistake can give a parser many errors.
    return [finding for finding in findings if finding.rule == SYNTAX][:1] or findings


def require_rules(language: str, rules: Sequence[str]) -> None:
    """Raises `LabFault`, naming the first rule that the linter does not have."""
    if not rules or (all(map(_RULE.fullmatch, rules)) and _accepts(language, rules)):
        return
    if len(rules) > 1:
        require_rules(language, rules[: len(rules) // 2])
        return require_rules(language, rules[len(rules) // 2 :])
    names = {"linter": _linter(language).name, "rule": rules[0][:60]}
    raise LabFault(_("%(linter)s has no rule “%(rule)s”. Check its spelling and case.") % names)


def _accepts(language: str, rules: Sequence[str]) -> bool:
    # A missing linter raises its own message.
    scorer(language)
    try:
        return all(finding[0] != SYNTAX for finding in _linter(language).read("", rules))
    except LabFault:
        return False


def summary(findings: Sequence[LintFinding], rules: RuleSet) -> Linted:
    """What P1, P2 and P3 need. Code that cannot be read is not shown to keep any rule."""
    entries = {entry for listed in rules.values() for entry in listed}
    broken = {_listed_as(finding.rule, rules) for finding in findings}
    count = len(entries) if SYNTAX in broken else len(broken & entries)
    return Linted(len(entries), count, [finding.severity for finding in findings])


def _listed_as(rule: str, rules: RuleSet) -> str:
    """The rule set's entry that a finding falls under."""
    entries = (entry for listed in rules.values() for entry in listed)
    # `S` covers S102 but not SIM102, and `PL` covers PLE0101.
    covering = (
        entry
        for entry in entries
        if entry == rule or re.fullmatch(rf"{re.escape(entry)}{'[A-Z]' * (entry == 'PL')}\d+", rule)
    )
    return max(covering, key=len, default=rule)


def scorer(language: str) -> dict[str, str]:
    linter = _linter(language)
    return {"name": linter.name, "version": linter.version()}


def _linter(language: str) -> Linter:
    if language not in RUNNERS:
        raise LabFault(_("There is no linter for %s.") % language)
    return RUNNERS[language].LINTER
