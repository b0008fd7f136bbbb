"""Seeded changes to a request's wording, in Chinese or English, that never touch its code."""

from scoring.metrics.perturbations.changes import KINDS, perturb
from scoring.metrics.perturbations.prose import keeps_code

__all__ = ["KINDS", "keeps_code", "perturb"]
