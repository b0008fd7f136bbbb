"""Seeded changes to a request's wording, in Chinese or English, that never touch its code."""

from methods.coding.perturbations.changes import KINDS, perturb
from methods.coding.perturbations.prose import keeps_code

__all__ = ["KINDS", "keeps_code", "perturb"]
