"""What graders are given and what they return. No Django.

A grader is a pure function of a standard, a frozen plan and observations. A pack names its
grader, and the method's `spec.py` says where that is.
"""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from evaluations import registry
from evaluations.packs.schema import method_of_grader

if TYPE_CHECKING:
    from scoring.graders.grade import Grade

# (standard, conventions, case, output) gives a judgement's value, and the scorer's versions.
Scorer = Callable[..., tuple[Any, dict[str, str]]]


def grader_named(name: str) -> Callable[..., "Grade"]:
    graders = registry.spec_of(method_of_grader(name)).graders
    if name not in graders:
        raise registry.NotInstalled(f"This release of GradeLab lacks the grader {name}.")
    return resolve_name(graders[name])


def scorer_named(method: str, dimension: str, version: str) -> Scorer:
    versions = registry.spec_of(method).scorers[dimension]
    if version not in versions:
        message = f"This release of GradeLab lacks version {version} of the scorer {dimension}."
        raise registry.NotInstalled(message)
    return resolve_name(versions[version])
