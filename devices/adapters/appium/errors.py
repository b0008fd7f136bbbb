from devices.adapters.contract import DeviceError


class Declined(DeviceError):
    """The server works, but would not carry out this command."""


class Gone(Declined):
    """The element has left the screen."""


class SessionLost(DeviceError):
    pass
