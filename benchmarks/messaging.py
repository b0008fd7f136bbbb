"""Conversations at once through the real server and worker, and the lab's share of a response time.

The share is the response time in the transcript, less what the bot itself says that it took. The
peer is the same exchange between the same bot and a bare HTTP client and server.

Run `python -m benchmarks.messaging` for the embedded defaults, and
`python -m tools.servers python -m benchmarks.messaging --servers` for PostgreSQL and Redis.
"""

import argparse
import asyncio
import io
import json
import os
import platform
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import redirect_stdout
from itertools import accumulate
from typing import Any
from urllib.parse import urlsplit

AIM_MS = 50
QUIET_SECONDS = 0.5
_EMPTY = b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
_tasks: set[object] = set()


async def listen(take: Callable[[Any, float], Awaitable[None]]) -> int:
    """A bare HTTP server, which hands on each JSON body with the time of its arrival."""

    async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        # Once its connection is closed, nothing else keeps the task from being collected.
        _tasks.add(asyncio.current_task())
        head = await reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"(?i)content-length: (\d+)", head)
        body = await reader.readexactly(int(length[1]) if length else 0)
        arrived = time.time()
        writer.write(_EMPTY)
        writer.close()
        if body:
            await take(json.loads(body), arrived)

    server = await asyncio.start_server(serve, "127.0.0.1", 0, backlog=500)
    return server.sockets[0].getsockname()[1]


async def post(url: str, token: str, body: Callable[[], object]) -> None:
    """`body` is made once the connection stands, just before it is written."""
    parts = urlsplit(url)
    reader, writer = await asyncio.open_connection(parts.hostname, parts.port)
    content = json.dumps(body()).encode()
    head = (
        f"POST {parts.path or '/'} HTTP/1.1\r\nHost: lab\r\nAuthorization: Bearer {token}\r\n"
        f"Content-Length: {len(content)}\r\nConnection: close\r\n\r\n"
    )
    writer.write(head.encode() + content)
    await reader.read()
    writer.close()


async def bot() -> None:
    """In GSMA's dialect. Its input gives the operator's address and token, a line each time."""
    operator = ["", ""]

    async def answer(event: Any, arrived: float) -> None:
        def reply() -> object:
            text = {"textMessage": f"{time.time() - arrived:.6f}"}
            return {"RCSMessage": text, "messageContact": event["messageContact"]}

        if event["event"] == "message":
            await asyncio.sleep(random.uniform(0.2, 0.8))
            await post(operator[0], operator[1], reply)

    print(await listen(answer), flush=True)
    while line := await asyncio.to_thread(sys.stdin.readline):
        operator[:] = line.split()
        print(flush=True)


def point(process: Any, url: str, token: str) -> None:
    print(url, token, file=process.stdin, flush=True)
    process.stdout.readline()


async def bare(process: Any, webhook: str, conversations: int, turns: int) -> list[float]:
    replies: list[asyncio.Queue[float]] = [asyncio.Queue() for _ in range(conversations)]
    sent, shares = [0.0] * conversations, []

    async def take(reply: Any, arrived: float) -> None:
        own = float(reply["RCSMessage"]["textMessage"])
        replies[reply["messageContact"]].put_nowait(arrived - own)

    async def converse(user: int) -> None:
        def message() -> object:
            sent[user] = time.time()
            return {"event": "message", "messageContact": user}

        await asyncio.sleep(random.random())
        for _ in range(turns):
            await post(webhook, "", message)
            shares.append(await replies[user].get() - sent[user])
            await asyncio.sleep(QUIET_SECONDS)

    point(process, f"http://127.0.0.1:{await listen(take)}", "none")
    await asyncio.gather(*map(converse, range(conversations)))
    return shares


def planned(lab: Any, conversations: int, turns: int) -> Any:
    from evaluations import library
    from evaluations.hooks import method_of
    from methods.messaging.rules.schema import MessagingCase

    case = {
        "title": {"zh": "计时", "en": "Timing"},
        "requirements": ["5b"],
        "conversation": [{"text": "你好", "check": "answer"}] * turns,
    }
    cases = [MessagingCase(key=f"TIMING-{n:03}", **case) for n in range(conversations)]
    library.save_cases(actor=lab.tester, standard=lab.standard, contents=cases)
    commission = lab.accepted()
    usual = method_of(commission.pack).planning.plan_form(commission).initial
    choices = {name: value for name, value in usual.items() if value}
    lab.frozen(commission, **{**choices, "repeats": 1, "quiet_seconds": str(QUIET_SECONDS)})
    return commission


def through_the_lab(
    process: Any, webhook: str, origin: str, conversations: int, turns: int
) -> tuple[list[float], int]:
    from devices import registry
    from devices.engine import control
    from methods.messaging.operator import accounts
    from scoring.models import AttemptEnd
    from tests.lab import SmallLab

    lab = SmallLab("tcaici-126")
    commission = planned(lab, conversations, turns)
    device = registry.save_device(
        actor=lab.tester,
        name="Timing bot",
        kind="maap",
        url=webhook,
        sample=commission.samples.first(),
        options={"dialect": "gsma"},
        capacity=conversations,
        simulated=True,
    )
    account = accounts.register(actor=lab.manager, device=device, hosts=[webhook], origin=origin)
    messages = f"{account.address}/rcs/bot/v1/{account.chatbot_id}/messages"
    point(process, messages, accounts.identity(account).secret)
    auto_run = control.start(
        actor=lab.tester,
        commission=commission,
        device=device,
        build="1",
        checklist=commission.pack.checklist,
        items=[case.item for case in lab.cases(commission) if case.key.startswith("TIMING")],
    )
    deadline = time.monotonic() + 600
    while auto_run.leases.exists() and time.monotonic() < deadline:
        time.sleep(0.5)
    endings = AttemptEnd.objects.filter(attempt__judgements__value__outcome="pass")
    if len(endings) != conversations or auto_run.run.attempts.count() != conversations:
        said = "\n".join(auto_run.events.values_list("text", flat=True))
        raise RuntimeError(f"{len(endings)} of {conversations} conversations passed\n{said}")
    shares = []
    for ending in endings:
        for event in json.loads(ending.output)["transcript"]["events"]:
            if event["kind"] == "sent":
                sent = float(event["at"])
            elif event["kind"] == "received":
                shares.append(float(event["at"]) - sent - float(event["message"]["text"]))
    spans = account.conversations.values_list("started", "ended")
    changes = sorted(change for began, ended in spans for change in [(began, 1), (ended, -1)])
    return shares, max(accumulate(step for _time, step in changes))


def summary(name: str, shares: list[float]) -> float:
    median, high = 1000 * statistics.median(shares), 1000 * statistics.quantiles(shares, n=20)[-1]
    print(
        f"{name}, {len(shares)} replies: median {median:.1f} ms, 95th percentile {high:.1f} ms, "
        f"from {1000 * min(shares):.1f} to {1000 * max(shares):.1f} ms"
    )
    return high


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--conversations", type=int, default=50)
    parser.add_argument("--turns", type=int, default=20)
    parser.add_argument("--servers", action="store_true")
    parser.add_argument("--bot", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.bot:
        asyncio.run(bot())
        return 0
    from tests.server import serving

    servers = {name: os.environ.pop(name, "") for name in ("DATABASE_URL", "REDIS_URL")}
    servers = servers if options.servers else {}
    sizes = options.conversations, options.turns
    command = [sys.executable, "-m", "benchmarks.messaging", "--bot"]
    with (
        tempfile.TemporaryDirectory(prefix="gradelab-benchmark-") as home,
        subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as agent,
    ):
        assert agent.stdout
        webhook = f"http://127.0.0.1:{int(agent.stdout.readline())}"
        peer = asyncio.run(bare(agent, webhook, *sizes))
        with redirect_stdout(io.StringIO()), serving(home, servers) as server:
            os.environ.update(
                servers, GRADELAB_HOME=home, DJANGO_SETTINGS_MODULE="labsite.settings"
            )
            import django

            django.setup()
            shares, most = through_the_lab(agent, webhook, server.url, *sizes)
    print("PostgreSQL and Redis" if options.servers else "Embedded defaults", end=", ")
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores")
    print(f"Conversations at once: {most} of {options.conversations}")
    summary("A bare HTTP round trip", peer)
    high = summary("The lab's share", shares)
    print(f"Aim: under {AIM_MS} ms at the 95th percentile, with all conversations at once")
    return int(high >= AIM_MS or most < options.conversations)


if __name__ == "__main__":
    sys.exit(main())
