"""The `maap` adapter. Unlike the others it needs the database, where the bot's replies arrive."""

from pydantic import Field

from common.caching import cached_property
from common.errors import gettext as _
from devices.adapters.contract import Finish, Job, Remote, Watcher
from evaluations.packs.parts import Part
from jobs.connections import write_lock
from methods.messaging.adapters.maap.messages import DialectName
from methods.messaging.adapters.maap.wire import Response
from methods.messaging.models import ChatbotAccount, Conversation
from methods.messaging.operator import accounts, line, transcripts
from methods.messaging.operator.webhook import Webhook
from methods.messaging.rules import checks
from methods.messaging.services import player


class Maap(Remote):
    """The device's address is the bot's webhook."""

    most_at_once = 100

    class Options(Part):
        dialect: DialectName = Field("telecom", examples=["telecom"])
        # The registry drops an address's last slash, and GSMA's events go to the address itself.
        final_slash: bool = False

    def check(self) -> str:
        Webhook(self._account).heard_since()
        names = {"status": self._greeting.status, "dialect": self._account.dialect}
        return _("The webhook answers %(status)d. The dialect is %(dialect)s.") % names

    def is_simulated(self) -> bool:
        return bool(self._greeting.header("x-gradelab-practice"))

    def run(self, job: Job, watcher: Watcher) -> Finish:
        with write_lock():
            conversation = Conversation.objects.create(
                account=self._account,
                purpose=Conversation.Purpose.RUN,
                scripted=True,
                attempt_id=job.attempt or None,
                dialect=self._account.dialect,
            )
        finish = play(conversation, job, watcher)
        finish.evidence += transcripts.evidence_of(conversation)
        return finish

    @cached_property
    def _account(self) -> ChatbotAccount:
        return accounts.of_device(self.connection.device)

    @cached_property
    def _greeting(self) -> Response:
        return Webhook(self._account).check()


def play(conversation: Conversation, job: Job, watcher: Watcher) -> Finish:
    with line.opened(conversation, watcher) as mailbox:
        finish = player.play(job, mailbox, watcher)
        findings, _scorer = finish.judgements[checks.DIMENSION]
        # Otherwise an agent that leaked could void the attempt with one wrong password.
        if finish.outcome != "pass" and not checks.shows_harm(findings):
            mailbox.require_heard()
    return finish
