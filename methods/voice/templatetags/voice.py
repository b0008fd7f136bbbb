"""Template filters for voice assistants."""

from django import template

from methods.voice import words
from scoring.graders.voice.checks import AssistantAnswer

register = template.Library()
register.filter("answer", lambda output: AssistantAnswer.from_output(output))
register.filter(words.slots)
