"""Why an endpoint gave no answer. No message holds anything that the endpoint sent."""

from devices.adapters.contract import Outage


class Busy(Outage):
    def __init__(self, message: str, wait: float | None) -> None:
        super().__init__(message)
        self.wait = wait


class NoAnswer(Exception):
    """The service took the request, and its answer was too late or too long."""
