"""Leases on a bot. An upload names no user, so a conversation that alters the audit runs alone."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from jobs.connections import write_lock
from methods.messaging.models import ChatbotAccount, Conversation
from methods.messaging.operator import clock

LineUse = Conversation.LineUse
# For how long after a person's last message the bot's uploads are taken for answers to it.
_BY_HAND = timedelta(minutes=5)


def live(account: ChatbotAccount) -> QuerySet[Conversation]:
    return Conversation.objects.filter(account=account, turn_until__gt=clock.now())


def is_played(account: ChatbotAccount) -> bool:
    """Whether a worker is watching the account's mailbox."""
    return live(account).filter(scripted=True).exists()


def lock(account: ChatbotAccount) -> None:
    """Until the transaction ends."""
    # A full lock would block the gateway's key checks, while it holds a conversation.
    ChatbotAccount.objects.select_for_update(no_key=True).only("pk").get(pk=account.pk)


def take(conversation: Conversation, *, alone: bool, starting: bool) -> bool:
    """Ask again until it is True. One that wants to be alone keeps newcomers out meanwhile."""
    account = conversation.account
    # A first look without the lock, since dozens may be asking over and over.
    if (conversation.turn == LineUse.WAITING or not alone) and not _is_free(conversation, alone):
        return False
    with write_lock(), transaction.atomic():
        lock(account)
        free = _is_free(conversation, alone)
        if free or alone:
            conversation.turn = (
                LineUse.WAITING if not free else LineUse.ALONE if alone else LineUse.SHARED
            )
            conversation.turn_until = clock.now() + _lease()
            if starting:
                # The wait is the lab's, so it stays off the conversation's clock.
                conversation.started = clock.now()
            conversation.save(update_fields=["turn", "turn_until", "audit", "started"])
    return free


def take_by_hand(conversation: Conversation) -> None:
    conversation.turn, conversation.turn_until = LineUse.BY_HAND, clock.now() + _BY_HAND
    conversation.save(update_fields=["turn", "turn_until", "audit"])


def renew(conversations: list[object]) -> None:
    with write_lock():
        held = Conversation.objects.filter(id__in=conversations).exclude(turn_until=None)
        held.update(turn_until=clock.now() + _lease())


def uploader(account: ChatbotAccount) -> Conversation | None:
    """The conversation that an upload arriving now must belong to, if only one can."""
    turns = list(live(account).exclude(turn=LineUse.WAITING).order_by("-turn_until"))
    if alone := [one for one in turns if one.turn == LineUse.ALONE]:
        return alone[0]
    return turns[0] if turns and not any(one.scripted for one in turns) else None


def _is_free(conversation: Conversation, alone: bool) -> bool:
    others = live(conversation.account).filter(scripted=True).exclude(id=conversation.id)
    if not alone:
        return not others.exclude(turn=LineUse.SHARED).exists()
    ours = (conversation.asked, conversation.id)
    rivals = others.values_list("turn", "asked", "id")
    return all(turn == LineUse.WAITING and (asked, id) > ours for turn, asked, id in rivals)


def _lease() -> timedelta:
    return timedelta(seconds=settings.LEASE_SECONDS)
