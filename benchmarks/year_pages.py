"""Every page and API read of one large commission, and the lab's pages beside it."""

import statistics
import time
from collections.abc import Iterator
from typing import Any

from django.test import Client

from accounts import tokens
from accounts.models import User
from benchmarks.bulk import Browser
from evaluations.models import Commission
from scoring.history import Evaluation

PAGE_SECONDS = 0.3
_REPEATS = 3
_FOR_ALL = """. grade/ analysis/ analysis/?chart=series analysis/?measure=s2 analysis/cases/
    analysis/cases/?show=failed analysis/cases/{item}/ analysis/compare/ analysis/causes/ board/
    report/ comments/"""
_OF_THE_COMMISSION = {
    "tester": f"""{_FOR_ALL} plan/ plan/choose/ voice/matrix/ bench/ bench/cases/ bench/{{item}}/
        imports/ bench/results/ automatic/ panel/ report/submit/ timeline/ timeline/?all""",
    "reviewer": ". report/",
    "client": _FOR_ALL,
}
_OF_THE_LAB = {
    "manager": "/ /commissions/ /overview/ /overview/runs/ /search/?q=B-000123",
    **dict.fromkeys(("tester", "reviewer", "signatory", "client"), "/"),
}
_API = {
    "commissions/{commission}": ". plan/ items/ grade/ imports/ runs/ panel/ timeline/",
    "runs/{run}": ". attempts/ cases/ results/",
}


def pages(commission: Commission) -> Iterator[tuple[str, Any, str]]:
    """Each with its name, the browser or program that asks, and its address."""
    evaluation, browsers = Evaluation.of(commission), {name: Browser(name) for name in _OF_THE_LAB}
    ids = {
        "commission": commission.id,
        "run": evaluation.started().id,
        "item": evaluation.outline.cases[-1].item,
    }
    for name, paths in _OF_THE_LAB.items():
        yield from ((f"{name} {path}", browsers[name], path) for path in paths.split())
    for name, parts in _OF_THE_COMMISSION.items():
        for part in parts.split():
            path = f"/commissions/{{commission}}/{part.strip('.')}"
            yield f"{name} {part}", browsers[name], path.format(**ids)
    secret = tokens.make(actor=User.objects.get(username="tester"), name="Year", role="tester")
    program = Client(headers={"authorization": f"Bearer {secret}"})
    for start, parts in _API.items():
        for part in parts.split():
            path = f"/api/v1/{start}/{part.strip('.')}"
            yield f"API {start.partition('/')[0]} {part}", program, path.format(**ids)


def time_pages(commission: Commission) -> bool:
    """The first visit loads code and the plan, and may leave work to a worker."""
    met, worker = True, Browser("tester")
    print(f"{'ms':44}median   first  worker (aim {PAGE_SECONDS * 1000:.0f})")
    for name, browser, path in pages(commission):
        first, began = _seconds(browser, path), time.perf_counter()
        worked = time.perf_counter() - began if worker.work() else 0
        median = statistics.median(_seconds(browser, path) for _visit in range(_REPEATS))
        if worker.work():
            raise RuntimeError(f"{path} still waits for its figures")
        figures = "".join(f"{seconds * 1000:8.0f}" for seconds in (median, first, worked))
        print(f"{name:42}{figures}{'' if median <= PAGE_SECONDS else '  missed'}", flush=True)
        met &= median <= PAGE_SECONDS
    return met


def _seconds(browser: Any, path: str) -> float:
    began = time.perf_counter()
    if (status := browser.get(path).status_code) != 200:
        raise RuntimeError(f"{path} answered {status}")
    return time.perf_counter() - began
