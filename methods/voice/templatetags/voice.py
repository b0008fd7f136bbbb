"""Template filters for voice assistants."""

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction

from django import template

from scoring.graders.voice.checks import Answer
from scoring.metrics.classification import rounded

register = template.Library()
register.filter("answer", lambda output: Answer.from_output(output))


@register.filter
def slots(values: Mapping[str, str]) -> str:
    return "; ".join(f"{name}={value}" for name, value in values.items())


@register.filter
def percent(share: Fraction | Decimal | str | None) -> str:
    """With the digits that are compared with a pass mark."""
    figure = rounded(share) if isinstance(share, Fraction) else share
    return "—" if figure is None or figure == "" else f"{Decimal(figure):.2%}"
