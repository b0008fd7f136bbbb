"""One of each thing that a path can name, made as cheaply as its model allows."""

from datetime import date

from django.core.files.base import ContentFile

from accounts import people, tokens
from accounts.models import Invitation, Token
from analysis.models import Defect, SavedView
from devices.models import Device, Profile, Sensor
from evaluations import comments, commissions, library
from evaluations.models import Attachment, MethodVerification, Proposal
from evaluations.writing.models import Batch, CaseDraft, Judge
from methods.messaging.models import Conversation
from methods.messaging.operator import accounts
from scoring.models import Calibration, Withdrawal


def set_up(lab, rig, failed):
    library.install_packs("ydt-6770")
    of = {"commission": rig.commission}
    people.invite(actor=lab.manager, name="New", roles=["tester"])
    secret = tokens.make(actor=lab.tester, name="Spare", role="tester")
    commissions.attach(actor=lab.client, **of, attachments=[ContentFile(b"Manual", "a.txt")])
    batch = Batch.objects.create(
        standard="code-assistant", way="keywords", author=lab.tester, request={}, total=0
    )
    content = {"key": "G-1", "prompt": "Add", "reference": "1", "language": "python"}
    device = {"sample": rig.device.sample, "url": "http://127.0.0.1:1"}
    bot = Device.objects.create(name="Bot", kind=accounts.KIND, **device)
    account = accounts.register(
        actor=lab.manager, device=bot, hosts=["127.0.0.1:1"], origin="http://127.0.0.1:1"
    )
    return {
        "person": lab.reviewer,
        "invitation": Invitation.objects.get(name="New"),
        "token": Token.objects.get(digest=tokens.digest_of(secret)),
        "company": lab.client.organisation,
        "calibration": Calibration.objects.first(),
        "sensor": Sensor.objects.create(
            room=rig.device.room,
            instrument=lab.meter,
            host="127.0.0.1",
            port=1,
            device_id=1,
            seconds=60,
            rtu=False,
            outdoor=False,
            channels=[],
            enabled=False,
        ),
        "loud": Device.objects.create(name="Speaker", kind="acoustic", **device),
        "profile": Profile.objects.create(name="Blank", content={}),
        "case": failed.item.version.case,
        "task": library.cases_of("ydt-6770").first(),
        "verification": MethodVerification.objects.create(
            standard=lab.standard,
            people=[],
            simulated=False,
            performed=date(2026, 1, 1),
            cases={},
            conventions={},
            actor=lab.tester,
        ),
        "batch": batch,
        "draft": CaseDraft.objects.create(
            batch=batch, key="G-1", content=content, editor=lab.tester
        ),
        "comment": comments.post(actor=lab.tester, **of, text="Hello"),
        "attachment": Attachment.objects.get(name="a.txt"),
        "withdrawal": Withdrawal.objects.create(
            **of, request_key="k", needs_review=True, actor=lab.tester
        ),
        "issue": Defect.objects.create(
            **of,
            number=1,
            run=failed.run,
            measure="pass_rate",
            cases=[],
            title="Slow",
            author=lab.client,
            owner=lab.client,
        ),
        "view": SavedView.objects.create(**of, author=lab.client, name="Ours", choices={}),
        "proposal": Proposal.objects.create(**of, rationale="Ours"),
        "chatbot": account,
        "chat": Conversation.objects.create(
            account=account,
            purpose="rehearsal",
            scripted=False,
            actor=lab.client,
            dialect=account.dialect,
        ),
        "judge": Judge.objects.create(
            name="Judge", kind="openai", model="m", options={"model": "m"}, url="http://127.0.0.1:1"
        ),
    }
