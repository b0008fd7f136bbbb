"""The pages to time, each with who asks for it and an address for every request."""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice
from typing import Any, NamedTuple

from django.test import Client
from django.urls import reverse

from accounts import tokens
from accounts.models import User
from evaluations.commissions import OPEN_STAGES
from evaluations.models import Commission
from evaluations.outline import CaseOutline
from scoring.history import Evaluation

REQUESTS = 40
_HOST = {"host": "localhost"}
_METHODS = {
    "gbz-177.3": "Phones",
    "tcaici-126": "Messaging",
    "ydt-6770": "Robots",
    "voice-assistant": "Voice",
    "code-assistant": "Coding",
}


class Page(NamedTuple):
    name: str
    browser: Client
    addresses: list[str]


def pages() -> Iterator[Page]:
    manager, person = _signed_in("manager"), User.objects.get(username="manager")
    secret = tokens.make(actor=person, name="Benchmark", role="manager")
    program = Client(headers={**_HOST, "authorization": f"Bearer {secret}"})
    works = {standard: _works(standard) for standard in _METHODS}
    mixed = _enough([work for row in zip(*works.values(), strict=True) for work in row][::3])
    yield from _queues()
    yield from _of_the_lab(manager, program)
    yield from _of_any_commission(manager, program, mixed)
    for standard, name in _METHODS.items():
        for page in _of_a_method(standard, works[standard]):
            yield page._replace(name=f"{name}: {page.name}")


def _queues() -> Iterator[Page]:
    people = ("manager", "reviewer", "signatory", "tester-gbz-177.3", "tester-tcaici-126")
    for name in (*people, "client-gbz-177.3", "client-voice-assistant"):
        yield Page(f"Work queue of {name}", _signed_in(name), _enough([reverse("home")]))


def _of_the_lab(manager: Client, program: Client) -> Iterator[Page]:
    tester = User.objects.get(username="tester-gbz-177.3")
    filters = ["stage=testing", "overdue=1", "q=Example", f"tester={tester.id}"]
    lists = {
        "Commissions, pages 1 to 20": [f"/commissions/?page={n}" for n in range(1, 21)],
        "Commissions, filtered": [f"/commissions/?{each}" for each in filters],
        "Overview": ["/overview/"],
        "Automatic runs of the lab": ["/overview/runs/", "/overview/runs/?state=finished&page=9"],
        "Search": [f"/search/?q={words}" for words in ("example+phone", "0002", "nothing")],
        "Devices": ["/devices/", "/devices/?page=8"],
        "Rooms and instruments": ["/rooms/"],
        "People": ["/people/"],
        "Case library": [f"/standards/{name}/cases/" for name in _METHODS],
        "Case sets": ["/case-sets/"],
        "The lab's timeline": ["/lab/timeline/?all"],
    }
    for name, addresses in lists.items():
        yield Page(name, manager, _enough(addresses))
    client = _signed_in("client-gbz-177.3")
    yield Page("A client's commissions", client, _enough(["/commissions/"]))
    register = ["/verify/", "/verify/?page=6", "/verify/?q=example"]
    yield Page("Public register", Client(headers=_HOST), _enough(register))
    for kind in ("commissions", "certificates", "reports"):
        yield Page(f"API: {kind}", program, _enough([f"/api/v1/{kind}/"]))


def _of_any_commission(manager: Client, program: Client, works: list[Evaluation]) -> Iterator[Page]:
    parts = {
        "A commission": "",
        "Plan": "plan/",
        "Report and certificate": "report/",
        "Automatic runs": "automatic/",
        "Timeline": "timeline/",
        "Timeline, every entry": "timeline/?all",
        "Comments": "comments/",
        "Analysis": "analysis/",
        "Analysis, cases": "analysis/cases/",
        "Issue board": "board/",
    }
    for name, part in parts.items():
        yield Page(name, manager, [f"/commissions/{w.commission.id}/{part}" for w in works])
    for part in ("items", "runs", "grade"):
        addresses = [f"/api/v1/commissions/{w.commission.id}/{part}/" for w in works]
        yield Page(f"API: a commission's {part}", program, addresses)
    yield Page("API: results", program, [f"/api/v1/runs/{w.started().id}/results/" for w in works])
    latest = [work.commission.runs.latest("number").id for work in works]
    yield Page("API: attempts", program, [f"/api/v1/runs/{id}/attempts/" for id in latest])


def _of_a_method(standard: str, works: list[Evaluation]) -> Iterator[Page]:
    browser, on_bench = _signed_in(f"tester-{standard}"), _works(standard, stage__in=OPEN_STAGES)

    def page(
        name: str,
        route: str,
        works: list[Evaluation],
        part: Callable[[CaseOutline], str] | None = None,
    ) -> Page:
        """`part` is of a case that lies further down the plan with each request."""
        addresses = []
        for place, work in enumerate(works):
            more = []
            if part:
                cases = work.outline.cases
                more = [part(cases[place * len(cases) // len(works)])]
            addresses.append(reverse(route, args=[work.commission.id, *more]))
        return Page(name, browser, addresses)

    yield page("bench, next case", "bench", on_bench)
    yield page("bench, one case", "bench-case", on_bench, lambda case: case.item)
    yield page("bench, list of cases", "bench-cases", on_bench)
    yield page("grade", "grade", works)
    if standard in ("gbz-177.3", "tcaici-126"):
        yield page("one requirement", "requirement", works, lambda case: case.requirements[0])
    if standard == "ydt-6770":
        yield page("one task", "robots-task", works, lambda case: case.key)
    own = {
        "gbz-177.3": ("generation quality", "generation"),
        "tcaici-126": ("chats", "chats"),
        "code-assistant": ("answers", "coding-answers"),
    }
    if standard in own:
        yield page(*own[standard], works)


def _works(standard: str, **only: Any) -> list[Evaluation]:
    """Commissions with attempts, taken evenly from all of them."""
    rows = Commission.objects.filter(standard=standard, tester__isnull=False, **only)
    found = list(rows.order_by("number"))
    return [Evaluation.of(found[n * len(found) // REQUESTS]) for n in range(REQUESTS)]


def _enough(few: Sequence[Any]) -> list[Any]:
    return list(islice(cycle(few), REQUESTS))


def _signed_in(username: str) -> Client:
    browser = Client(headers=_HOST)
    browser.force_login(User.objects.get(username=username))
    return browser
