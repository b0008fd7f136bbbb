"""Any service that answers JSON over HTTP. docs/voice.md describes its mapping."""

from devices.adapters.http.service import HttpService

__all__ = ["HttpService"]
