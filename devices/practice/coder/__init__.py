"""A simulated code assistant and simulated judges, behind an OpenAI-compatible endpoint."""

from devices.practice.coder.server import PracticeCoder

__all__ = ["PracticeCoder"]
