"""The dialects by name."""

from methods.messaging.adapters.maap.dialect import Dialect
from methods.messaging.adapters.maap.gsma import Gsma
from methods.messaging.adapters.maap.mobile import Mobile
from methods.messaging.adapters.maap.telecom import Telecom

DIALECTS: dict[str, type[Dialect]] = {"mobile": Mobile, "telecom": Telecom, "gsma": Gsma}
