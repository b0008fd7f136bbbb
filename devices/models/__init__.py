from devices.models.drives import Drive, Event, Lease, Picture, Turn
from devices.models.registry import Device, Probe, Profile
from devices.models.schedules import Schedule
from devices.models.sensors import Sensor
from devices.models.workers import Worker

__all__ = [
    "Device",
    "Drive",
    "Event",
    "Lease",
    "Picture",
    "Probe",
    "Profile",
    "Schedule",
    "Sensor",
    "Turn",
    "Worker",
]
