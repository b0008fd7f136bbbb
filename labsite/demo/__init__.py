"""A marked demo lab, put through the same services as real work.

A method's `demo` module has `tell(cast)`, and `switched_on()` if it has a practice device to serve.
"""

import json
import secrets
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts import lab_settings, people, signature_images
from accounts.models import Lab, Role, User
from audit import chains
from common.errors import Refusal
from evaluations import packs, registry
from labsite.demo import findings, pictures, self_service
from labsite.demo.cast import Cast
from reports import tasks
from reports.models import Report

_NAMES = {
    Role.MANAGER: "演示主管 Demo manager",
    Role.TESTER: "演示检测员 Demo tester",
    Role.REVIEWER: "演示审核人 Demo reviewer",
    Role.SIGNATORY: "演示授权签字人 Demo signatory",
    Role.CLIENT: "演示委托人 Demo client",
}
_LAB = {
    "name_zh": "演示检测实验室",
    "name_en": "Demo Test Lab",
    "address_zh": "示例市示例路 1 号",
    "address_en": "1 Example Road, Example City",
    "is_demo": True,
}


def load(say: Callable[[str], None]) -> dict[str, str]:
    """Create the demo unless it is there, and return its user names and passwords."""
    kept = settings.HOME / "demo-accounts.json"
    if lab := Lab.objects.first():
        if not (lab.is_demo and kept.exists()):
            raise Refusal(
                f"{settings.HOME} holds a lab already. Set GRADELAB_HOME to an empty folder."
            )
        return json.loads(kept.read_text())
    say(f"Building the demo lab in {settings.HOME} ...")
    passwords = {role.value: secrets.token_hex(6) for role in Role}
    kept.touch(mode=0o600)
    kept.write_text(json.dumps(passwords))
    with transaction.atomic():
        cast = _create_people(passwords)
    with timezone.override(Lab.current().time_zone):
        for story in (*registry.modules("demo"), findings, self_service):
            story.tell(cast)
    for report in Report.objects.all():
        tasks.render_documents(str(report.id))
    return passwords


@contextmanager
def switched_on() -> Iterator[None]:
    """On a demo lab, serve its practice devices until the block ends."""
    with ExitStack() as served:
        # They get new addresses.
        with chains.change(chains.LAB, None, "device.changed"):
            before = self_service.hosts()
            for story in registry.modules("demo"):
                served.enter_context(getattr(story, "switched_on", nullcontext)())
            self_service.follow(before)
        yield


def _create_people(passwords: dict[str, str]) -> Cast:
    def join(role: Role, token: str, **more: Any) -> User:
        return people.join(
            token=token, username=role.value, name=_NAMES[role], password=passwords[role], **more
        )

    manager = join(Role.MANAGER, people.first_manager_link(), lab=_LAB)
    lab_settings.change_lab(actor=manager, logo=pictures.logo(), seal=pictures.seal())

    def invited(role: Role, company: str = "") -> User:
        person = join(
            role,
            people.invite(
                actor=manager,
                name=_NAMES[role],
                roles=[role.value],
                organisation=company,
                scope=packs.names(),
            ),
        )
        if person.in_lab:
            signature_images.change(
                actor=person, signature=pictures.signature(person.name.split()[0])
            )
        return person

    return Cast(
        manager=manager,
        tester=invited(Role.TESTER),
        reviewer=invited(Role.REVIEWER),
        signatory=invited(Role.SIGNATORY),
        client=invited(Role.CLIENT, "演示科技公司 Demo Tech Co."),
        signatory_password=passwords[Role.SIGNATORY],
    )
