"""What is refused on the way to the bench leaves nothing behind."""

import pytest

from audit.inspection import inspect
from common.errors import Refusal
from devices import registry
from scoring import runs
from scoring.history import Evaluation
from scoring.models import Room
from tests.devices.rig import Rig, install
from tests.labsite.api.team import Member


def test_a_refused_preparation_or_device_adds_no_room(lab, monkeypatch):
    rig = install(Rig(lab), monkeypatch)
    monkeypatch.setattr(registry, "check_connection", lambda *arguments: None)
    by = {"actor": lab.tester, "room": "New"}
    with pytest.raises(Refusal, match="checklist"):
        runs.prepare(**by, commission=rig.commission, side="on-device", checklist=[])
    device = {"kind": "scripted", "url": "scripted", "sample": rig.device.sample}
    with pytest.raises(Refusal, match="Another device"):
        registry.save_device(**by, name=rig.device.name, **device)
    assert not Room.objects.filter(name="New").exists()
    assert registry.save_device(**by, name="Second", **device).room.name == "New"
    assert inspect().problems == []


def test_a_phone_is_not_prepared_without_its_side_and_network(lab):
    job, tester = lab.on_bench(), Member(lab.tester)
    path = f"commissions/{job.id}/preparation"
    ready = {"room": "New", "build": True, "checklist": list(Evaluation.of(job).standard.checklist)}
    assert tester.refusal(path, network=True, **ready).startswith("side:")
    assert tester.refusal(path, side="on-device", **ready).startswith("network:")
