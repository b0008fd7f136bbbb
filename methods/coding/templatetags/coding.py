"""Figures as the reports print them."""

from django import template

from methods.coding import words
from scoring.replies import read

register = template.Library()
register.filter("score", words.number)
register.filter("share", words.percent)
register.filter("without_reasoning", lambda output: read(output).answer)
