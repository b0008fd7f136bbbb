"""Figures as the reports print them."""

from django import template

from methods.coding import words

register = template.Library()
register.filter("score", words.number)
register.filter("share", words.percent)
