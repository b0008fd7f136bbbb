"""Remembered addresses: a page has some fifty links, and most were on the page before."""

from functools import lru_cache
from typing import Any

from django import template
from django.template import defaulttags
from django.urls import reverse
from django.utils.html import escape

register = template.Library()


def address(route: str, *arguments: object) -> str:
    """As `reverse`. No route depends on the language or the request."""
    return _reversed(str(route), *map(str, arguments))


@lru_cache(maxsize=4096)
def _reversed(route: str, *arguments: str) -> str:
    return reverse(route, args=arguments)


@register.tag
def url(parser: Any, token: Any) -> template.Node:
    """Django's tag, through `address` in its usual form."""
    node: Any = defaulttags.url(parser, token)
    return node if node.kwargs or node.asvar else _Address(node.view_name, *node.args)


class _Address(template.Node):
    def __init__(self, *parts: Any) -> None:
        self._parts = parts

    def render(self, context: template.Context) -> str:
        return escape(address(*(part.resolve(context) for part in self._parts)))
