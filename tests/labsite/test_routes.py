"""Every route, as each kind of visitor. A new route needs one line in `ROUTES`.

The API's routes take tokens, and api/test_api_routes.py holds them to the same rules.
"""

import io
from types import SimpleNamespace

import pytest
from django.core.files.base import ContentFile
from django.urls import reverse
from django.utils.html import escape
from PIL import Image

from accounts import lab_settings, people, resets, tokens
from accounts.models import Invitation, Lab, Organisation, User
from audit import files
from devices import profiles, registry
from devices.models import AutomaticRun, Picture, Sensor
from devices.practice.phone import PROFILE
from evaluations import comments, commissions, library
from evaluations.own_method import verifications
from evaluations.packs.schema import Material, Text
from methods.levels.services import drafts, tailoring
from reports import disputes
from reports.models import Certificate, Document
from scoring import bench
from scoring.loggers import Measurement
from scoring.rooms import equipment, readings
from tests import routes
from tests.evaluations.material import NAME, own_scenarios
from tests.lab import APPLICATION
from tests.routes import ALL, HOSTILE, PLANNERS, SECRET, STAFF, Route, visitor

ROUTES = {
    "login": Route(ALL, public=True),
    "oidc": Route(ALL, public=True),
    "oidc-callback": Route(ALL, public=True),
    "oidc-code": Route(ALL, public=True),
    "oidc-account": Route(STAFF),
    "language": Route(ALL, public=True),
    "join": Route(ALL, "token", public=True),
    "health": Route(ALL, public=True),
    "logo": Route(ALL, public=True),
    "logout": Route(ALL, post=True),
    "home": Route(ALL),
    "search": Route(ALL),
    "junit": Route(ALL, "drive"),
    "api-reference": Route(ALL, public=True),
    "guide": Route(ALL, "role"),
    "settings": Route("manager"),
    "overview": Route("manager"),
    "overview-runs": Route("manager"),
    "password": Route(ALL),
    "forgotten": Route(ALL, public=True),
    "reset": Route(ALL, "reset-token", public=True),
    "reset-new": Route("manager", "person"),
    "authenticator": Route(ALL),
    "authenticator-remove": Route(ALL),
    "tokens": Route(ALL),
    "token-new": Route(ALL),
    "token-revoke": Route("manager tester", "api-token", post=True),
    "lab": Route("manager"),
    "lab-numbers": Route("manager"),
    "signature-image": Route(STAFF),
    "report-settings": Route("manager"),
    "report-preview": Route("manager", post=True),
    "word-templates": Route("manager"),
    "word-template": Route("manager", "language"),
    "word-template-remove": Route("manager", "language", post=True),
    "report-word": Route(STAFF, "report language"),
    "keys": Route("manager"),
    "key-token": Route("manager"),
    "time-authority": Route("manager"),
    "time-authority-remove": Route("manager", post=True),
    "recovery-key": Route("manager"),
    "recovery-key-stored": Route("manager"),
    "lab-certificates": Route(ALL, public=True),
    "key-generate": Route("manager", post=True),
    "lab-timeline": Route("manager"),
    "timeline": Route(STAFF, "commission"),
    "people": Route("manager"),
    "invite": Route("manager"),
    "person": Route("manager", "person"),
    "invitation-withdraw": Route("manager", "invitation", post=True),
    "commissions": Route(ALL),
    "commission-new": Route(f"client {PLANNERS}"),
    "commission": Route(ALL, "commission"),
    "commission-resubmit": Route("client", "commission"),
    "commission-assign": Route("manager", "commission"),
    "commission-return": Route("manager", "commission"),
    "commission-pause": Route("manager client", "commission"),
    "commission-resume": Route("manager", "commission", post=True),
    "commission-end": Route("manager client", "commission"),
    "commission-attach": Route("manager tester client", "commission"),
    "attachment": Route(ALL, "attachment"),
    "sample-new": Route(PLANNERS, "commission"),
    "contract-review": Route("manager", "commission"),
    "print": Route(STAFF, "commission"),
    "print-form": Route(ALL, "commission"),
    "print-labels": Route(STAFF, "commission"),
    "print-records": Route(STAFF, "commission volume"),
    "sample": Route(ALL, "sample"),
    "sample-photos": Route(PLANNERS, "sample"),
    "sample-photo": Route(ALL, "photo"),
    "sample-photo-withdraw": Route(PLANNERS, "photo"),
    "sample-correct": Route(PLANNERS, "sample"),
    "sample-return": Route(PLANNERS, "sample"),
    "proposal-new": Route("client", "commission"),
    "proposal-set": Route("client", "commission"),
    "case-template": Route(ALL, "commission"),
    "proposal": Route(ALL, "proposal"),
    "proposal-review": Route("reviewer", "proposal"),
    "waiver-kinds": Route("reviewer", "commission"),
    "waiver-tasks": Route("reviewer", "commission"),
    "plan": Route(STAFF, "commission"),
    "plan-choose": Route(PLANNERS, "commission"),
    "plan-propose": Route(PLANNERS, "commission", post=True),
    "plan-revise": Route(PLANNERS, "commission", post=True),
    "plan-discard": Route(PLANNERS, "commission", post=True),
    "plan-preview": Route(PLANNERS, "commission", post=True),
    "plan-edit": Route(PLANNERS, "commission", post=True),
    "plan-freeze": Route(PLANNERS, "commission", post=True),
    "plan-item": Route(STAFF, "item"),
    "revisions": Route(STAFF, "standard"),
    "revision-new": Route("manager", "standard"),
    "revision-file": Route(STAFF, "standard"),
    "verifications": Route(STAFF, "standard"),
    "verification-new": Route(STAFF, "standard"),
    "verification-decide": Route("manager", "verification"),
    "authorisation": Route("manager", "person role"),
    "pack-new": Route("manager"),
    "pack-example": Route("manager"),
    "pack": Route("manager", "standard"),
    "standards": Route(ALL),
    "standard": Route(ALL, "standard"),
    "cases": Route(STAFF, "standard"),
    "case-new": Route(PLANNERS, "standard"),
    "cases-export": Route(STAFF, "standard"),
    "cases-import": Route(PLANNERS, "standard"),
    "case": Route(STAFF, "case"),
    "case-edit": Route(PLANNERS, "case"),
    "case-retire": Route(PLANNERS, "case", post=True),
    "material": Route(STAFF, "version index"),
    "run-new": Route("tester", "commission"),
    "prepare": Route("tester", "commission side"),
    "reading": Route("tester", "commission"),
    "carry-over": Route("reviewer", "commission"),
    "bench": Route(STAFF, "commission"),
    "bench-cases": Route(STAFF, "commission"),
    "bench-case": Route(STAFF, "commission item"),
    "attempt-start": Route("tester", "commission item", post=True),
    "attempt-stop": Route("tester", "attempt", post=True),
    "attempt-capture": Route("tester", "attempt", post=True),
    "attention": Route(STAFF, "commission"),
    "attempt-judge": Route("tester", "attempt", post=True),
    "attempt-explain": Route("tester", "attempt"),
    "attempt-correct": Route("tester", "attempt"),
    "attempt-set-aside": Route("reviewer", "attempt"),
    "attempt-evidence": Route("tester", "attempt"),
    "alphas": Route("tester", "commission"),
    "attempt-alpha": Route("tester", "output", post=True),
    "evidence": Route(ALL, "evidence"),
    "judgement-review": Route("reviewer", "judgement"),
    "rooms": Route(STAFF),
    "room-new": Route(PLANNERS),
    "room": Route(STAFF, "room"),
    "room-edit": Route(PLANNERS, "room"),
    "room-reading": Route("tester", "room"),
    "room-import": Route(PLANNERS, "room"),
    "room-logs": Route(STAFF, "room"),
    "room-log-withdraw": Route(PLANNERS, "room"),
    "instrument-new": Route(PLANNERS),
    "instrument": Route(STAFF, "instrument"),
    "instrument-edit": Route(PLANNERS, "instrument"),
    "instrument-calibrate": Route(PLANNERS, "instrument"),
    "instrument-withdraw": Route(PLANNERS, "instrument"),
    "instrument-return": Route(PLANNERS, "instrument"),
    "calibration-correct": Route(PLANNERS, "calibration"),
    "sensor-new": Route("manager"),
    "sensor-edit": Route("manager", "sensor"),
    "sensor-poll": Route(PLANNERS, "sensor", post=True),
    "conditions": Route(STAFF, "commission"),
    "attempt-readings": Route(ALL, "attempt"),
    "finding": Route(STAFF, "finding"),
    "generation": Route(STAFF, "commission"),
    "alpha-queue": Route(STAFF, "commission"),
    "alpha-ask": Route("tester", "commission", post=True),
    "outputs-sheet": Route(STAFF, "commission"),
    "outputs-import": Route("tester", "commission"),
    "imports": Route(STAFF, "commission"),
    "import-withdraw": Route("tester", "commission"),
    "withdrawal-review": Route("reviewer", "withdrawal"),
    "grade": Route(ALL, "commission"),
    "requirement": Route(ALL, "commission clause"),
    "report": Route(ALL, "issued"),
    "report-submit": Route(PLANNERS, "commission"),
    "lower-target": Route("client", "commission"),
    "report-review": Route("reviewer", "report"),
    "report-decline": Route("signatory", "report"),
    "report-issue": Route("signatory", "report"),
    "attempt-release": Route(PLANNERS, "attempt", post=True),
    "dispute-new": Route("client", "attempt"),
    "dispute-decide": Route("reviewer", "dispute"),
    "amendment-new": Route("manager signatory", "issued"),
    "amendment-particulars": Route("manager signatory", "issued"),
    "amendment-abandon": Route("manager signatory", "issued"),
    "retest-new": Route("client", "issued"),
    "report-render": Route(STAFF, "report", post=True),
    "document": Route(ALL, "document"),
    "bundle": Route(ALL, "report"),
    "bundle-assessor": Route(STAFF, "report"),
    "address": Route(ALL),
    "address-confirm": Route(ALL),
    "comments": Route(ALL, "commission"),
    "comment-close": Route(STAFF, "comment", post=True),
    "register": Route(ALL, public=True),
    "verify": Route(ALL, "certificate-token", public=True),
    "verify-key": Route(ALL, "certificate-token", public=True),
    "certificate-listing": Route("client", "issued", post=True),
    "certificate-suspend": Route("manager signatory", "certificate"),
    "certificate-reinstate": Route("manager signatory", "certificate"),
    "certificate-withdraw": Route("manager signatory", "certificate"),
    "devices": Route(PLANNERS),
    "device-new": Route(PLANNERS),
    "device": Route(PLANNERS, "device"),
    "device-edit": Route(PLANNERS, "device"),
    "device-retire": Route(PLANNERS, "device", post=True),
    "device-sound": Route(PLANNERS, "device"),
    "device-probe": Route(PLANNERS, "device"),
    "device-picture": Route(PLANNERS, "device"),
    "attempt-screenshot": Route("tester", "attempt", post=True),
    "device-capture": Route(PLANNERS, "device"),
    "profile-new": Route(PLANNERS),
    "profile": Route(PLANNERS, "profile"),
    "drives": Route(STAFF, "commission"),
    "judging": Route(STAFF, "commission"),
    "judging-next": Route("tester", "commission", post=True),
    "attempt-answers": Route("tester", "attempt", post=True),
    "vision-model": Route("manager"),
    "vision-model-retire": Route("manager", post=True),
    "drive-start": Route("tester", "commission"),
    "drive": Route(STAFF, "drive"),
    "drive-panel": Route(STAFF, "drive"),
    "drive-picture": Route(STAFF, "drive"),
    "drive-pause": Route(PLANNERS, "drive", post=True),
    "drive-resume": Route(PLANNERS, "drive", post=True),
    "drive-cancel": Route(PLANNERS, "drive", post=True),
    "drive-answer": Route("tester", "drive", post=True),
}
# Each of these has a test_routes.py of its own.
OWN_TESTS = (
    "analysis.",
    "jobs.",
    *(f"methods.{name}." for name in ("coding", "messaging", "robots", "voice")),
    "evaluations.case_sets.",
    "evaluations.writing.",
    "scoring.panels.",
    "devices.schedules.",
    "devices.self_service.",
    "devices.voices.",
)
# Arguments that name nothing of a commission's.
UNOWNED = {"", "certificate-token", "token", "reset-token", "person", "invitation", "standard"}
UNOWNED |= {"room", "instrument", "calibration", "sensor", "language"}
UNOWNED |= {"verification", "person role", "role"}
# Enough for a form to reach its service, which is where some routes check the role.
POSTED = {"request_key": "k", "outcome": "pass", "alpha": "1", "reason": "Because"}
POSTED |= {"lease": "0" * 32, "fence": "1"}


def mark_library(lab):
    hostile, secret = Text(zh=HOSTILE, en=HOSTILE), Text(en=SECRET + HOSTILE)
    material = Material(name=HOSTILE, sha256=files.store(ContentFile(SECRET.encode()))["sha256"])
    contents = []
    for case in library.cases_of(NAME).select_related("current"):
        content = case.current.parsed
        texts = {"source": secret.en, "references": (secret.en,)}
        marked = dict.fromkeys(("preconditions", "instructions", "expected"), secret) | {
            "title": hostile,
            "materials": (material,),
            "sample": content.sample and content.sample.model_copy(update=texts),
        }
        contents.append(content.model_copy(update=marked))
    library.save_cases(actor=lab.tester, standard=NAME, contents=contents)


def device_rows(lab, run, png):
    """An idle device that has been tested, and another that is in a run."""
    content = {**PROFILE, "send": {"by": "text", "value": HOSTILE}}
    profile = profiles.save_profile(actor=lab.tester, name=HOSTILE, content=content)
    fields = {"kind": "appium", "url": "http://phone.invalid", "options": {HOSTILE: HOSTILE}}
    fields |= {"sample": run.sample, "room": HOSTILE, "profile": profile}
    idle, busy = (
        registry.save_device(actor=lab.tester, name=HOSTILE + number, **fields) for number in "12"
    )
    tree = f'<hierarchy><node text="{escape(HOSTILE)}" bounds="[0,0][4,4]"/></hierarchy>'
    idle.probes.create(ok=True, message=HOSTILE, picture=png, tree=tree, app=HOSTILE)
    auto_run = AutomaticRun.objects.create(run=run, device=busy, language="en", reason=HOSTILE)
    auto_run.events.create(text=HOSTILE)
    Picture.objects.create(auto_run=auto_run, png=png, taken=run.recorded)
    return {"device": idle, "profile": profile, "drive": auto_run}


@pytest.fixture
def world(lab, monkeypatch):
    """One commission on the bench and one issued, with markup in every text that people type."""
    monkeypatch.setattr("celery.app.task.Task.apply_async", lambda *args, **options: None)
    mark_library(lab)
    picture = io.BytesIO()
    Image.new("RGB", (4, 4)).save(picture, "PNG")
    pictures = {name: ContentFile(picture.getvalue()) for name in ("logo", "seal")}
    lab_settings.change_lab(actor=lab.manager, **pictures)
    token = people.invite(actor=lab.manager, name=HOSTILE, roles=["tester"])
    typed = dict.fromkeys(APPLICATION.keys() - {"standard", "terminal"}, HOSTILE)
    attached = [ContentFile(b"Manual", HOSTILE)]
    commission = lab.planned(3, **typed, terminal="specialised", attachments=attached)
    lab.start_run(commission, build=HOSTILE)
    by = {"commission": commission, "reason": HOSTILE}
    tailoring.grant_fewer_kinds(actor=lab.reviewer, requirement="5.3.2.3.2", kinds=1, **by)
    proposal = tailoring.propose_scenarios(
        actor=lab.client,
        commission=commission,
        contents=own_scenarios(scenario=HOSTILE, title_en=HOSTILE, expected_en=HOSTILE),
        rationale=HOSTILE,
    )
    cases = lab.cases(commission)
    attempt = lab.attempt(commission, cases[0], "fail", note=HOSTILE)
    bench.add_evidence(actor=lab.tester, attempt=attempt, evidence=[ContentFile(b"Log", HOSTILE)])
    # Its output is the reference answer, word for word.
    output = lab.enter(commission, next(case for case in cases if case.sample_task))
    drafts.revise(actor=lab.tester, commission=commission)
    room, logger = attempt.preparation.room, lab.instrument(HOSTILE)
    hot = [Measurement(attempt.started, {"temperature": 40})]
    readings.record_readings(actor=lab.tester, room=room, instrument=logger, readings=hot)
    equipment.save_room(actor=lab.tester, room=room, name=HOSTILE)
    # Not enabled, so that no request reaches for it.
    line = {"host": HOSTILE, "port": 1, "device_id": 1, "seconds": 60, "enabled": False}
    sensor = Sensor.objects.create(room=room, instrument=logger, channels=[], **line)

    issued = lab.planned(**typed)
    commissions.end_early(actor=lab.client, commission=issued, reason=HOSTILE)
    report = lab.issued(issued).report
    pdf = {"report": report, "language": "en", **files.store(ContentFile(b"%PDF", "a.pdf"))}
    Document.objects.create(kind="report", client=issued.client, **{**pdf, "language": "zh-hans"})
    lab.rival = lab.person("rival", "client", company="Rival")
    User.objects.update(name=HOSTILE)
    Lab.objects.update(name_zh=HOSTILE, name_en=HOSTILE, address_zh=HOSTILE)
    Organisation.objects.filter(id=commission.client_id).update(name=HOSTILE)
    term = {"granted": issued.due, "expires": issued.due}
    certificate = Certificate.objects.create(issue=report.issue, build=HOSTILE, level=1, **term)
    rows = {
        "certificate": certificate,
        "comment": comments.post(actor=lab.client, commission=commission, text=HOSTILE),
        "person": lab.tester,
        "verification": verifications.record(
            actor=lab.tester,
            standard=NAME,
            cases=[],
            conventions=[":values"],
            people=[lab.tester],
            performed=Lab.current().today(),
            **dict.fromkeys(("copy", "device", "notes"), HOSTILE),
        ),
        "api-token": tokens.find(tokens.make(actor=lab.tester, name=HOSTILE, role="tester")),
        "room": room,
        "instrument": logger,
        "calibration": logger.calibrations.get(),
        "sensor": sensor,
        "finding": commission.findings.get(),
        "withdrawal": commission.withdrawals.create(
            request_key="", name=HOSTILE, needs_review=False, actor=lab.tester, reason=HOSTILE
        ),
        "invitation": Invitation.objects.get(),
        "commission": commission,
        "issued": issued,
        "attachment": commission.attachments.get(),
        "sample": commission.samples.get(),
        "photo": lab.photo(commission.samples.get()),
        "proposal": proposal,
        "item": attempt.item,
        "version": attempt.item.version,
        "case": attempt.item.version.case,
        "attempt": attempt,
        "output": output,
        "evidence": attempt.evidence.get(),
        "judgement": attempt.judgements.get(),
        "dispute": disputes.dispute(actor=lab.client, attempt=attempt, reason=HOSTILE),
        "report": report,
        "document": Document.objects.create(kind="report", client=issued.client, **pdf),
        "draft": Document.objects.create(kind="draft", **pdf),
        **device_rows(lab, attempt.run, picture.getvalue()),
    }
    plain = {"token": token, "standard": NAME, "index": 0, "side": "on-device", "language": "en"}
    plain |= {"role": "tester", "volume": 1}
    values = {name: row.pk for name, row in rows.items()} | plain
    values["reset-token"] = resets.server_link(username="tester").split("/")[-2]
    values["certificate-token"] = certificate.token
    values["clause"] = cases[0].requirements[0]
    return SimpleNamespace(
        site=routes.Site(lab, ROUTES, values, POSTED), commission=commission, values=values
    )


def test_every_route_has_an_entry():
    assert sorted(routes.names("labsite.urls", without=OWN_TESTS)) == sorted(ROUTES)


def test_strangers_reach_nothing_of_a_commissions(lab, world):
    assert world.site.reached_by_strangers(world.commission, UNOWNED) == []


def test_a_route_serves_its_roles_only_and_a_client_never_sees_case_material(lab, world):
    assert world.site.served_wrongly() == []

    owner, tester = visitor(lab.client), visitor(lab.tester)
    measured = reverse("requirement", args=[world.commission.id, "5.2.3.3.2"])
    assert SECRET in tester.get(measured).text
    page = owner.get(measured)
    assert (page.status_code, SECRET in page.text) == (200, False)
    assert owner.get(reverse("document", args=[world.values["draft"]])).status_code == 404


def test_every_page_renders_in_both_languages_with_markup_left_as_text(lab, world):
    assert world.site.rendered_wrongly() == []
