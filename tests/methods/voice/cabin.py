"""Shortcuts for voice commissions, through the real services."""

import csv
import io
import json
from functools import cache

from devices import registry
from devices.engine import control, jobs
from evaluations import packs
from evaluations.case_sets import importing
from methods.voice.practice import OPTIONS
from methods.voice.rules.schema import VoiceCase
from methods.voice.services import results
from scoring.history import Evaluation

PACK = "voice-assistant"


def case(key="C1", **fields):
    usual = {
        "skill": "climate/fan",
        "semantic": "wording/direct",
        "intelligence": "L1",
        "difficulty": "easy",
        "turns": ["风量三挡"],
    }
    if not fields.get("reject"):
        usual |= {"intents": ["set_fan"], "slots": {"level": "3"}, "action": "hvac"}
    return VoiceCase.model_validate({"key": key, **usual, **fields})


def use_cases(lab, cases, owner=None, **choices):
    """A commission whose plan is a case set of these cases."""
    case_set = importing.create(actor=lab.tester, standard=PACK, name="Nightly", owner=owner)
    version = importing.add_version(actor=lab.tester, case_set=case_set, contents=cases, file="x")
    commission = lab.accepted()
    lab.frozen(commission, source=version.id, **choices)
    return commission


def results_file(assistant, cases):
    answer, file = cache(assistant.answer), io.StringIO()
    table = csv.writer(file)
    table.writerow(["id", "reply", "intent", "slots", "action", "turn"])
    for each in cases:
        # A dialogue whose earlier turns are checked takes a row for each.
        for turn in range(1, len(each.turns) + 1) if each.earlier else [None]:
            said = answer(each.turns[:turn])
            slots = json.dumps(said["nlu"]["slots"], ensure_ascii=False)
            intents = ";".join(said["nlu"]["intents"])
            table.writerow([each.key, said["speech"], intents, slots, said["action"], turn])
    return file.getvalue().encode()


def enter(lab, commission, build, content):
    content = content if isinstance(content, bytes) else content.encode()
    return results.enter(
        actor=lab.tester,
        commission=commission,
        sample=commission.samples.get(),
        build=build,
        listed=results.read(Evaluation.of(commission), content, "results.csv"),
        request_key=str(hash(content)),
        simulated=True,
    )


def start(tester, commission, assistant, **fields):
    fields = {"kind": "http", "options": OPTIONS, "simulated": True, **fields}
    sample = commission.samples.get()
    device = registry.save_device(
        actor=tester, name=f"Car {assistant.build}", url=assistant.url, sample=sample, **fields
    )
    by = {"actor": tester, "commission": commission, "device": device}
    return control.start(**by, build=assistant.build, checklist=packs.load_standard(PACK).checklist)


def drain(auto_run):
    while lease := auto_run.leases.first():
        jobs.execute(str(lease.id), lease.fence)
    auto_run.refresh_from_db()
    return auto_run
