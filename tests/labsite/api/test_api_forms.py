"""The operations whose forms depend on the lab, the standard or the commission."""

import pytest
import yaml
from django.core.files.base import ContentFile

from devices.models import Profile, Sensor
from devices.profile_forms import PICKS
from devices.sensors.views import PRESETS
from evaluations import library
from evaluations.models import Commission
from evaluations.writing import batches
from methods.coding.practice.server import PracticeCoder
from methods.levels.spec import SPEC
from tests.labsite.api.caller import Caller, done, error
from tests.labsite.api.test_api_routes import issued_without_testing


@pytest.fixture
def manager(lab):
    return Caller(lab.manager)


def test_the_labs_method_is_revised_verified_and_added_to(lab, api, manager):
    standard = f"standards/{lab.standard}"
    pack = yaml.safe_load(api.get(f"{standard}/pack").getvalue())
    pack["decision_rule"]["en"] += " Ours."
    file = ContentFile(yaml.safe_dump(pack, sort_keys=False).encode(), "pack.yaml")
    assert (
        done(manager, f"{standard}/revisions", True, file=file, name="M-2", reason="Ours")["number"]
        == 1
    )

    case = next(iter(api.get(f"{standard}/verifications/new").json()["options"]["cases"]))
    id = done(api, f"{standard}/verifications/new", copy="No. 1", device="E1", cases=[case])["id"]
    assert api.rows(f"{standard}/verifications")[0]["approved"] is None
    done(manager, f"verifications/{id}/decision", approved=True)
    assert api.rows(f"{standard}/verifications")[0]["approved"] is True
    done(manager, f"verifications/{id}/decision", reason="A new edition")
    assert api.rows(f"{standard}/verifications")[0]["approved"] is False

    example = ContentFile((SPEC.folder / "packs" / "example.yaml").read_bytes(), "example.yaml")
    assert (
        api.get(f"standards/{done(manager, 'packs', True, file=example)['id']}").status_code == 200
    )


def test_cases_are_written_edited_and_approved(lab, api, manager):
    library.install_packs("code-assistant")
    with PracticeCoder() as coder:
        done(
            manager,
            "judges",
            name="J",
            kind="openai",
            url=coder.url,
            model="practice-judge",
            key="k-1",
        )
    assert ([row["name"] for row in api.rows("judges")], "k-1" in api.get("judges").text) == (
        ["J"],
        False,
    )
    new = "standards/code-assistant/writing/new"
    assert "text" in api.get(new, way="keywords").json()["options"]["language"]
    fields = {"scenario": "questions", "language": "text", "keywords": "word: tuple"}
    fields |= {"prompt": "What is a {word}?", "reference": "A {word} is a type."}
    batch = done(api, new, way="keywords", title="Types", fields=fields)["id"]
    batches.write(batch)
    (draft,) = api.rows(f"case-batches/{batch}/drafts")
    done(api, f"case-drafts/{draft['id']}", fields={"reference": "A fixed sequence."})
    reviewer, decision = Caller(lab.reviewer), f"case-drafts/{draft['id']}/decision"
    assert (
        error(reviewer.post(decision, {"approved": True, "revision": draft["revision"]}))[0] == 409
    )
    case = done(reviewer, decision, approved=True, revision=draft["revision"] + 1)["case"]
    assert "A fixed sequence." in api.get(f"cases/{case}").json()["values"]["text"]


def test_equipment_is_added_and_edited(lab, api, manager):
    picks = {name: name for name in PICKS} | {f"{name}_by": "id" for name in PICKS}
    id = done(api, "profiles", name="Ours", package="com.example", **picks)["id"]
    done(api, f"profiles/{id}", name="Renamed")
    assert Profile.objects.get(name="Renamed").content["package"] == "com.example"

    where = {"room": done(api, "rooms", name="Hall")["id"], "instrument": lab.meter.id}
    preset = next(iter(PRESETS))
    id = done(manager, "sensors", **where, host="127.0.0.1", preset=preset, enabled=False)["id"]
    channels = Sensor.objects.get().channels
    done(manager, f"sensors/{id}", seconds=30)
    assert list(Sensor.objects.values_list("seconds", "enabled", "channels")) == [
        (30, False, channels)
    ]

    calibrations = f"instruments/{lab.meter.id}/calibrations"
    (first,) = api.rows(calibrations)
    done(api, f"calibrations/{first['id']}/correct", certificate="C-9", reason="Left out")
    corrected = api.rows(calibrations)[1]
    assert (corrected["due"], corrected["supersedes"]) == (first["due"], first["id"])
    done(api, f"instruments/{lab.meter.id}/withdraw", reason="Dropped")
    assert not api.rows("instruments")[0]["usable"]


def test_a_commission_is_tailored_amended_and_tested_again(lab, api, manager):
    client, job = Caller(lab.client), f"commissions/{lab.planned(3).id}"
    done(client, f"{job}/target", target=2)
    assert api.get(job).json()["target"] == 2

    issued = issued_without_testing(lab).report.commission
    job = f"commissions/{issued.id}"
    done(manager, f"{job}/amendment", reason="A misprint", model="E2")
    assert [api.get(job).json()[name] for name in ("model", "product")] == ["E2", issued.product]
    done(manager, f"{job}/amendment/abandon", reason="It was right")
    retest = done(client, f"{job}/retest", software_version="2.0", accepts_rule=True)["id"]
    assert Commission.objects.get(id=retest).software_version == "2.0"
