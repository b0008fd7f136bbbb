"""A simulated code assistant and simulated judges, behind an OpenAI-compatible endpoint."""

from methods.coding.practice.server import PracticeCoder

__all__ = ["PracticeCoder"]
