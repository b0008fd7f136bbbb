"""Seeded changes to a request's wording, in Chinese or English, that never touch its code."""

from scoring.metrics.perturbations.changes import KINDS, perturb, perturb_somehow

__all__ = ["KINDS", "perturb", "perturb_somehow"]
