"""Why an endpoint gave no answer. No message holds anything that the endpoint sent."""

from accounts.errors import gettext as _


class NoAnswer(Exception):
    """The service took the request, and its answer was too late or too long."""


def late() -> NoAnswer:
    return NoAnswer(_("No answer came within the time limit."))
