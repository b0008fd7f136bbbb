"""Running and checking generated code. Nothing here needs Django.

Every check gives an `Outcome` about the code, or raises `LabFault` when the lab could not tell.
`methods.coding.rules.replies` takes the code out of an answer first.
"""

from methods.coding.execution.forms import check_bpmn, check_json
from methods.coding.execution.languages import RUNNERS
from methods.coding.execution.outcomes import LabFault, Limits, NoSandbox, NoToolchain, Outcome
from methods.coding.execution.programs import idle_answer, lacking, require_sandbox, run_tests
from methods.coding.execution.queries import run_sql

__all__ = [
    "RUNNERS",
    "LabFault",
    "Limits",
    "NoSandbox",
    "NoToolchain",
    "Outcome",
    "check_bpmn",
    "check_json",
    "idle_answer",
    "lacking",
    "require_sandbox",
    "run_sql",
    "run_tests",
]
