"""Adapters, one package a protocol. Nothing here needs Django."""

import logging
from contextlib import suppress
from importlib.metadata import entry_points
from pkgutil import resolve_name

from common.errors import gettext as _
from devices.adapters.contract import Adapter, DeviceError
from evaluations import registry

_log = logging.getLogger(__name__)
_LONGEST_KIND = 30

# By name, so that an adapter's libraries are imported only when it is used.
OF_METHODS = {
    kind: name for spec in registry.installed().values() for kind, name in spec.adapters.items()
}


def installed() -> dict[str, str]:
    """Those that other packages bring. docs/adapters.md says how."""
    return {
        point.name: f"{point.module}:{point.attr}"
        for point in entry_points(group="gradelab.adapters")
        if point.name not in OF_METHODS and len(point.name) <= _LONGEST_KIND
    }


ADAPTERS = OF_METHODS | installed()


def adapter_class(kind: str) -> type[Adapter]:
    try:
        return resolve_name(ADAPTERS[kind])
    except Exception as error:
        _log.warning("The adapter %s cannot be loaded: %r", kind, error)
        message = _("The adapter “%s” cannot be loaded. Install its package here, and restart.")
        raise DeviceError(message % kind) from error


def serves(kind: str, method: str) -> bool:
    """A method names its adapters. An adapter from another package names its `methods`."""
    named = getattr(adapter_class(kind), "methods", ())
    return method in named or kind in registry.spec_of(method).adapters


def kinds_serving(method: str) -> list[str]:
    """One package that is broken must not take the other adapters with it."""
    kinds = []
    for kind in ADAPTERS:
        with suppress(DeviceError):
            if serves(kind, method):
                kinds.append(kind)
    return kinds
