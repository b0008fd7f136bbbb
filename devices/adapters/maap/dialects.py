"""The dialects by name."""

from devices.adapters.maap.dialect import Dialect
from devices.adapters.maap.gsma import Gsma
from devices.adapters.maap.mobile import Mobile
from devices.adapters.maap.telecom import Telecom

DIALECTS: dict[str, type[Dialect]] = {"mobile": Mobile, "telecom": Telecom, "gsma": Gsma}
