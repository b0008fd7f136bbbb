"""Chats that a person types: a tester's attempt or informal chat, or a client's rehearsal."""

import json
import uuid
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import timedelta
from decimal import Decimal

from django.core.files import File
from django.core.files.base import ContentFile
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.authorisations import require_tester
from accounts.models import Role, User
from audit import files
from common.errors import Refusal
from devices import registry
from devices.adapters.contract import DeviceError
from jobs.connections import write_lock
from methods.messaging.adapters.maap import calls
from methods.messaging.adapters.maap.messages import (
    FIRST_USER,
    Audit,
    BotMessage,
    Location,
    UserMessage,
)
from methods.messaging.adapters.maap.wire import MEDIA_BYTES
from methods.messaging.models import ChatbotAccount, Conversation, Exchange, Upload
from methods.messaging.operator import clock, line, media, queue, transcripts, turns, webhook
from scoring import bench
from scoring.history import Evaluation
from web.languages import in_both

Kind, Purpose = Exchange.Kind, Conversation.Purpose
AUDITS = {
    "approve": Audit(),
    "delay": Audit(delay=Decimal(10)),
    "reject": Audit(verdict="reject", delay=Decimal(1)),
}
# After this, a sample conversation that has not ended has lost its worker.
SAMPLE_TIMEOUT = timedelta(minutes=15)
_DAILY_CONVERSATIONS = 300
_MOST_SENT = 200
_LONGEST_OUTPUT = 500_000


def start(
    *, actor: User, account: ChatbotAccount, item: str = "", request_key: str = ""
) -> Conversation:
    """With a plan's `item`, it is an attempt at the bench. Otherwise it never counts."""
    actor.require(*([Role.TESTER] if item else [Role.TESTER, Role.CLIENT]))
    commission, attempt = account.device.sample.commission, None
    with transaction.atomic():
        turns.lock(account)
        same = account.conversations.filter(attempt__request_key=request_key)
        if item and request_key and (earlier := same.first()):
            return earlier
        require_available(account)
        if item:
            require_no_samples(account)
            run, device = Evaluation.of(commission).started(), account.device
            if run.sample_id != device.sample_id or (device.simulated and not run.simulated):
                raise Refusal(
                    _("Start a run on this agent's sample first, marked simulated if it is.")
                )
            attempt = bench.start(
                actor=actor, commission=commission, item=item, request_key=request_key
            )
            if earlier := attempt.conversations.first():
                return earlier
        return Conversation.objects.create(
            account=account,
            purpose=Purpose.HAND if actor.in_lab else Purpose.REHEARSAL,
            scripted=False,
            attempt=attempt,
            actor=actor,
            dialect=account.dialect,
            started=clock.now(),
        )


def require_available(account: ChatbotAccount, going_on: Conversation | None = None) -> None:
    device = account.device
    if device.retired:
        raise Refusal(_("%s has been retired.") % device)
    # Its uploads and its load would become part of the formal test.
    formal = account.conversations.filter(attempt__isnull=False, attempt__judgements=None)
    formal = formal.filter(ended=None, scripted=False, attempt__voiding=None)
    if going_on and going_on.attempt_id:
        formal = formal.filter(turn_until__gt=clock.now())
    if registry.is_held(device) or any(other != going_on for other in formal):
        raise Refusal(_("A formal test has this agent now. Try again when it is over."))
    unofficial = account.conversations.filter(attempt=None)
    today = unofficial.filter(asked__gt=timezone.now() - timedelta(days=1))
    if going_on is None and today.count() >= _DAILY_CONVERSATIONS:
        raise Refusal(_("An agent can have %d chats and rehearsals a day.") % _DAILY_CONVERSATIONS)


def require_no_samples(account: ChatbotAccount) -> None:
    under_way = account.conversations.filter(ended=None, asked__gt=timezone.now() - SAMPLE_TIMEOUT)
    if under_way.exclude(sample="").exists():
        raise Refusal(_("The sample conversations are still being played."))


def say(
    *,
    actor: User,
    conversation: Conversation,
    text: str = "",
    file: File | None = None,
    location: Location | None = None,
    tap: str = "",
    user: str = FIRST_USER,
    audit: str = "approve",
) -> None:
    """Each of the things given is a message. `tap` is a reply's exchange and a place in it."""
    _require_speaker(actor, conversation)
    require_available(conversation.account, conversation)
    if conversation.exchanges.filter(kind__in=[Kind.SENT, Kind.UNSENT]).count() >= _MOST_SENT:
        raise Refusal(_("A chat takes %d messages at most. Start another.") % _MOST_SENT)
    said = []
    if tap:
        user, tapped = _tapped(conversation, tap)
        said.append(tapped)
    if file:
        if file.size > MEDIA_BYTES:
            raise Refusal(_("A file can have %d MB at most.") % (MEDIA_BYTES // 2**20))
        said.append(UserMessage(file=line.attach(conversation, file.name or "", file.read())))
    said += [UserMessage(location=location)] if location else []
    said += [UserMessage(text=text)] if text else []
    if not said:
        raise Refusal(_("Type a message, or give a file or a location."))
    with transaction.atomic():
        conversation.audit = AUDITS[audit].model_dump(mode="json")
        turns.take_by_hand(conversation)
        webhook.subscriber(conversation, user)
        for message in said:
            id = uuid.uuid4()
            conversation.exchanges.create(
                id=id,
                account=conversation.account,
                kind=Kind.QUEUED,
                time=clock.now(),
                event=json.dumps(webhook.sent_event(id, user, message)),
            )
        queue.enqueue(conversation.account, "say", conversation.id)


def new_session(*, actor: User, conversation: Conversation, user: str = FIRST_USER) -> None:
    _require_speaker(actor, conversation)
    line.new_session(conversation, webhook.subscriber(conversation, user))


def end(*, actor: User, conversation: Conversation) -> None:
    _require_speaker(actor, conversation)
    _close(conversation)


def judge(
    *,
    actor: User,
    conversation: Conversation,
    outcome: str,
    cause: str = "",
    failed: Collection[str] = (),
    note: str = "",
    evidence: Sequence[File] = (),
    observation: str = "",
) -> None:
    """The attempt's verdict, which rests on the transcript so far."""
    require_tester(actor, conversation.account.device.sample.commission.standard)
    if conversation.attempt is None or conversation.scripted:
        raise Refusal(_("This chat is not an attempt at a case, so it takes no verdict."))
    # A web server need not be able to reach its own public address.
    with suppress(DeviceError):
        heard_since = webhook.Webhook(conversation.account).heard_since()
        if heard_since > conversation.started and outcome != "interrupted":
            raise Refusal(line.lost_reply())
    transcript = transcripts.transcript_of(conversation)
    if outcome == "pass" and not any(transcript.replies()):
        raise Refusal(_("The agent has not replied, so the chat shows nothing that could pass."))
    # The transcript quotes the case, so it is the output. The client may see its agent's files.
    made = transcripts.uploads_in(conversation, transcript).exclude(source=Upload.Source.USER)
    kept = [ContentFile(files.read(upload.sha256), media.file_name(upload)) for upload in made]
    record = {"transcript": transcript.model_dump(mode="json")}
    bench.judge(
        actor=actor,
        attempt=conversation.attempt,
        outcome=outcome,
        cause=cause,
        failed=failed,
        note=note,
        evidence=[*kept, *evidence],
        observation=observation,
        output=json.dumps(record, ensure_ascii=False)[:_LONGEST_OUTPUT],
    )
    _close(conversation)


def transmit(conversation_id: str) -> None:
    """On the worker: send what the person has typed, in order."""
    conversation = Conversation.objects.select_related("account__device").get(id=conversation_id)
    queued = conversation.exchanges.filter(kind=Kind.QUEUED)
    for row in queued.order_by("time"):
        with write_lock():
            if not queued.filter(id=row.id).update(kind=Kind.UNSENT):
                continue
        event = json.loads(row.event)
        user = webhook.subscriber(conversation, event["user"])
        try:
            hook = webhook.Webhook(conversation.account)
            row = hook.say(user, UserMessage.model_validate(event["message"]), row.id)
        except DeviceError as error:
            row.kind, row.reason = Kind.UNSENT, in_both(error)
        with write_lock():
            row.save(force_update=True)


def report(exchange_id: str) -> None:
    """On the worker: send delivery reports and fetch files for a reply that no script reads."""
    row = Exchange.objects.select_related("account__device", "conversation").get(id=exchange_id)
    event = json.loads(row.event)
    assert row.conversation, "only a routed message is reported"
    message = BotMessage.model_validate(event["message"])
    user = webhook.subscriber(row.conversation, event["user"])
    with suppress(DeviceError):
        made = webhook.Webhook(row.account).report(user, event["id"], message, row.reports)
        for exchange in made:
            exchange.late = row.late
        with write_lock():
            Exchange.objects.bulk_create(made)
    for file in () if row.late else message.media:
        if not file.upload and (data := calls.fetch(file.url, row.account.hosts)):
            line.keep_copy(row.conversation, file, data)


def _require_speaker(actor: User, conversation: Conversation) -> None:
    actor.require(Role.TESTER, Role.CLIENT)
    if conversation.scripted or conversation.actor_id != actor.id:
        raise Refusal(_("Only the person who started a chat can write in it."))
    if not is_open(conversation):
        raise Refusal(_("This chat has ended. Start another."))


def is_open(conversation: Conversation) -> bool:
    """Its attempt may have been given a verdict at the bench instead."""
    attempt = conversation.attempt
    return conversation.ended is None and not (attempt and attempt.judgements.exists())


def _tapped(conversation: Conversation, tap: str) -> tuple[str, UserMessage]:
    for reply in transcripts.transcript_of(conversation).replies():
        for place, suggestion in enumerate(reply.message.suggestions):
            if tap == f"{reply.exchange}:{place}":
                return reply.user, UserMessage(tap=suggestion)
    raise Refusal(_("The agent offered no such suggestion."))


def _close(conversation: Conversation) -> None:
    conversation.ended, conversation.turn_until = conversation.ended or clock.now(), None
    conversation.save(update_fields=["ended", "turn_until"])
    conversation.exchanges.filter(kind=Kind.QUEUED).delete()
