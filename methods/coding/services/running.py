"""Carrying out one plan item: asking the product, then checking and judging what it said."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace
from decimal import Decimal
from threading import Barrier
from typing import Any

from common.completions import FinishReason
from common.errors import gettext as _
from devices.adapters.contract import Finish, Job, Outage, Remote, Reply, Watcher
from methods.coding.adapters import chatting
from methods.coding.planning import perturbed
from methods.coding.rules import answers
from methods.coding.services import answering, checks, voting
from scoring.models import Run


def run_attempt(adapter: Remote, job: Job, watcher: Watcher) -> Finish:
    kind = job.labels.get("perturbation")
    asked = perturbed(job.case, kind, job.seed) if kind else job.case
    with answering.as_lab_fault():
        if job.labels["task"] == "performance":
            return _burst(adapter, job, answering.messages(asked), watcher)
        checks.require_possible(job.standard, job.case)
        checks.require_sound(job.case)
        reply = answering.ask(adapter, asked, job.time_limit, watcher)
        finish, reading = answering.examine(job, asked, reply)
        watcher.alive()
        if answering.needs_votes(job, finish):
            simulated = Run.objects.filter(attempts__id=job.attempt, simulated=True).exists()
            poll = voting.poll(
                job.standard, job.conventions, job.case, reading, watcher, simulated=simulated
            )
            answering.add_votes(finish, poll)
        return finish


def _burst(adapter: Remote, job: Job, messages: chatting.Messages, watcher: Watcher) -> Finish:
    """The same question over several connections at the same moment."""
    size = int(job.labels["concurrency"])
    # A retry would hide that the endpoint turned the request away.
    connection = replace(adapter.connection, options={**adapter.connection.options, "retries": 0})
    start = Barrier(size)

    def ask(line: Any) -> Reply | None:
        start.wait()
        try:
            reply = chatting.say(line, messages, watcher, job.time_limit)
        except Outage:
            return None
        reading = chatting.read(reply)
        # The lab's own token limit may leave room for nothing but reasoning.
        answered = reading.answer.strip() or reading.ending == FinishReason.LAB_LIMIT
        return reply if answered and reply.seconds <= job.time_limit else None

    with ExitStack() as stack, ThreadPoolExecutor(size) as pool:
        lines = [stack.enter_context(closing(type(adapter)(connection))) for _n in range(size)]
        replies = [reply for reply in pool.map(ask, lines) if reply]
    if not replies:
        # Raises if the endpoint is out of reach altogether, which is not a matter of load.
        adapter.check()
    timings = {
        "total": sorted(reply.seconds for reply in replies),
        "first_token": sorted(r.first_token for r in replies if r.first_token is not None),
        "unanswered": size - len(replies),
    }
    counts = {"answered": len(replies), "all": size}
    said = _("Requests answered: %(answered)d of %(all)d.") % counts
    return Finish(
        outcome="pass" if len(replies) == size else "fail",
        seconds=max((reply.seconds for reply in replies), default=Decimal(0)),
        note=said,
        printed=said,
        judgements={answers.TIMINGS: (timings, {"name": "timer", "version": "1"})},
    )
