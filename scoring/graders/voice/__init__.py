"""The grader `voice-1`: provisional rates from the machine check, final ones from a panel."""

from scoring.graders.voice.grading import VoiceGrade, grade

__all__ = ["VoiceGrade", "grade"]
