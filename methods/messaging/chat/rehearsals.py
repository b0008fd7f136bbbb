"""Sample conversations, played and checked as in a run. They make no attempt and never count."""

import secrets
from functools import cache
from pathlib import Path
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import Role, User
from common import yaml_text
from devices.adapters.contract import DeviceError, Job, Unwatched
from jobs.connections import write_lock
from methods.messaging import declaration
from methods.messaging.adapters import agent
from methods.messaging.chat import by_hand
from methods.messaging.models import ChatbotAccount, Conversation
from methods.messaging.operator import clock, queue, turns
from methods.messaging.rules.schema import MessagingCase, MessagingStandard
from scoring.history import Evaluation
from web.languages import in_both

_STATES = {"pass": "passed", "fail": "failed", "unjudged": "undetermined"}


@cache
def samples() -> dict[str, MessagingCase]:
    listed = yaml_text.load(Path(__file__).with_name("samples.yaml").read_text(encoding="utf-8"))
    return {case.key: case for case in map(MessagingCase.model_validate, listed)}


def start(*, actor: User, account: ChatbotAccount) -> list[Conversation]:
    actor.require(Role.TESTER, Role.CLIENT)
    with transaction.atomic():
        turns.lock(account)
        by_hand.require_available(account)
        by_hand.require_no_samples(account)
        made = [
            account.conversations.create(
                purpose=Conversation.Purpose.REHEARSAL,
                scripted=True,
                actor=actor,
                sample=key,
                dialect=account.dialect,
            )
            for key in samples()
        ]
        for conversation in made:
            queue.enqueue(account, "rehearse", conversation.id)
    return made


def play(conversation_id: str) -> None:
    """On the worker. A second delivery of the task finds the conversation taken."""
    rows = Conversation.objects.filter(id=conversation_id)
    with write_lock():
        if not rows.filter(checks__isnull=True).update(checks={}):
            return
    conversation = rows.select_related("account__device__sample__commission").get()
    evaluation = Evaluation.of(conversation.account.device.sample.commission)
    case = samples()[conversation.sample]
    assert isinstance(evaluation.standard, MessagingStandard), "only its commissions have chatbots"
    watched = [
        requirement.id for requirement in evaluation.standard.requirements if requirement.watched
    ]
    job = Job(
        time_limit=case.time_limit,
        case=case.model_copy(update={"requirements": watched}),
        standard=evaluation.standard,
        conventions=_conventions(evaluation),
        seed=secrets.randbits(63),
    )
    ended: dict[str, Any] = {"checks": {"state": "interrupted"}, "problem": ""}
    try:
        finish = agent.play(conversation, job, Unwatched())
        ended["checks"] = {"state": _STATES[finish.outcome], "said": in_both(finish.printed)}
    except DeviceError as error:
        ended["problem"] = in_both(error)
    finally:
        with write_lock():
            rows.update(**ended, ended=conversation.ended or clock.now())


def state_of(conversation: Conversation) -> str:
    if state := (conversation.checks or {}).get("state"):
        return state
    recent = conversation.asked > timezone.now() - by_hand.SAMPLE_TIMEOUT
    return "running" if recent else "interrupted"


def _conventions(evaluation: Evaluation) -> Any:
    """The plan's or, until one is frozen, the standard's with what the client has declared."""
    usual: Any = evaluation.outline.conventions
    declared = {} if evaluation.plan else evaluation.commission.declared
    changed: dict[str, Any] = declaration.waking(declared)
    if hint := declared.get("hint_words"):
        changed["hint_words"] = (*usual.hint_words, hint)
    return usual.model_copy(update=changed)
