from devices.models.registry import Device, Probe, Profile
from devices.models.runs import AutomaticRun, Event, Lease, Picture, QueuedCase
from devices.models.schedules import Schedule
from devices.models.sensors import Sensor
from devices.models.workers import Worker

__all__ = [
    "AutomaticRun",
    "Device",
    "Event",
    "Lease",
    "Picture",
    "Probe",
    "Profile",
    "QueuedCase",
    "Schedule",
    "Sensor",
    "Worker",
]
