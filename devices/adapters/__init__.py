"""Adapters, one package a protocol. Nothing here needs Django."""

from pkgutil import resolve_name

from devices.adapters.contract import Adapter

# By name, so that an adapter's libraries are imported only when it is used.
ADAPTERS = {
    "appium": "devices.adapters.appium:AppiumPhone",
    "maap": "methods.messaging.adapter:Maap",
    "openpi": "devices.adapters.simulator:Simulator",
    "http": "devices.adapters.http:HttpService",
    "openai": "devices.adapters.openai_chat:OpenAIEndpoint",
    "rosbridge": "devices.adapters.rosbridge:RosRig",
}


def adapter_class(kind: str) -> type[Adapter]:
    return resolve_name(ADAPTERS[kind])
