"""A page that a program fills in. The REST API calls the page's own view, with its rules."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse


@dataclass
class Program:
    # Given the page's unbound form and its service, it returns the result.
    submit: Callable[[forms.BaseForm, Callable[..., Any]], Any]


class Answer(HttpResponse):
    """What a view returns to a program in place of the next page."""

    def __init__(self, result: Any) -> None:
        super().__init__()
        self.result = result


def of(request: HttpRequest) -> Program | None:
    return getattr(request, "program", None)
