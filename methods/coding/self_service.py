"""The plan of a client's own run: accuracy, and security where its set has such cases."""

from collections.abc import Sequence
from typing import Any

from evaluations.hooks import SelfService
from evaluations.models import SetVersion
from evaluations.writing.models import Judge
from methods.coding.planning import CodingPlanForm


def _choices(
    form: CodingPlanForm, version: SetVersion, samples: int, judges: Sequence[str]
) -> dict[str, Any]:
    has_threats = version.cases.filter(facts__labels__has_key="threat").exists()
    return {
        "scenarios": list(form.standard.scenario_names),
        # Bursts would exceed the attempts at once that the lab allows.
        "tasks": ["security"] if has_threats else [],
        "k": samples,
        "judges": judges,
    }


SELF_SERVICE = SelfService(
    kinds=("openai", "http"),
    choices=_choices,
    most_samples=100,
    runs_code=True,
    import_page="coding-import",
    judges=lambda: {str(judge.id): judge.name for judge in Judge.objects.filter(retired=False)},
    judges_of=lambda outline: (judge.id for judge in outline.conventions.judges),
)
