"""Every page and API read of the demo lab, found from the URL configuration."""

import re
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from html import unescape
from typing import Any, NamedTuple
from urllib.parse import urlsplit
from uuid import uuid4

from django.apps import apps
from django.conf import settings
from django.db.models import Count, Model
from django.test import Client
from django.urls import Resolver404, URLPattern, URLResolver, get_resolver, resolve
from django.utils.text import slugify
from tabulate import tabulate

from accounts import tokens
from accounts.models import Role, User
from benchmarks.interfaces.timing import API, PAGE, expect
from evaluations import packs
from evaluations.models import Commission

AIM_SECONDS = 0.3
# They set a document or an archive, which a person expects to take a moment.
AIM_FOR_FILES = 2.0
_REPEATS = 3
_TRIES = 40
_MOST_LEFT = 0.2
_ROLES = (Role.TESTER, Role.MANAGER, Role.REVIEWER, Role.SIGNATORY, Role.CLIENT)
_LINK = re.compile(r'(?:href|src|hx-get)="(/[^"#]*)')
_API = "api/v1/"
# By the first or the second word of a route. The rest is the lab's set-up.
_AREAS = {
    "Reports and certificates": "report reports documents certificates verify print working-report",
    "Grades and analysis": "grade analysis board issues views side-by-side",
    "Bench and runs": "bench attempts runs automatic judging panel chats answers generation",
    "Cases and plans": "standards cases case-sets case-imports case-drafts plan plan-items items",
    "Rooms and devices": "rooms instruments sensors devices profiles conditions speakers",
    "Commissions": "commissions samples",
}


class Read(NamedTuple):
    route: str
    seconds: float
    is_file: bool


class Crawl:
    """Opens each route under each standard, with the ids of the lab's rows and of its links."""

    def __init__(self) -> None:
        settings.ALLOWED_HOSTS.append("testserver")
        self.routes = dict(_routes(get_resolver().url_patterns))
        self._visitors: dict[str, list[Client]] = {PAGE: [], API: []}
        for role in _ROLES:
            person = User.objects.get(username=role.value)
            secret = tokens.make(actor=person, name="Benchmark", role=role.value)
            self._visitors[API].append(Client(headers={"authorization": f"Bearer {secret}"}))
            self._visitors[PAGE].append(Client())
            self._visitors[PAGE][-1].force_login(person)
        self._standards = {str(c.id): c.standard for c in Commission.objects.all()}
        self._standards |= {name: name for name in packs.names()}
        self._tried: dict[tuple[str, str], set[str]] = defaultdict(set)
        self._opened: dict[tuple[str, str], tuple[float, Client, str, bool]] = {}
        self.without_get: set[str] = set()
        self.redirecting: set[str] = set()

    def reads(self) -> list[Read]:
        """The slowest address of each route. Its first visit loads code, and does not count."""
        waiting = list(self._addresses())
        for address in waiting:
            waiting += self._open(address)
        slowest: dict[str, Read] = {}
        for (route, _standard), (_first, visitor, address, is_file) in self._opened.items():
            seconds = _get(visitor, address)[0]
            if seconds > AIM_SECONDS / 3:
                again = (_get(visitor, address)[0] for _visit in range(_REPEATS - 1))
                seconds = statistics.median([seconds, *again])
            if route not in slowest or seconds > slowest[route].seconds:
                slowest[route] = Read(route, seconds, is_file)
        return list(slowest.values())

    def _addresses(self) -> Iterator[str]:
        """A route's first word names the rows of its id: as in the API, or as their model does."""
        models = {slugify(str(each._meta.verbose_name_plural)): each for each in apps.get_models()}
        for route, pattern in self.routes.items():
            rows = getattr(getattr(pattern.callback, "cls", None), "queryset", None)
            if rows is not None:
                models.setdefault(_words(route)[0], rows.model)
        ids = {word: _ids(model) for word, model in models.items()} | {"standards": packs.names()}
        for route in self.routes:
            start, *rest = re.split("<[^>]*>", route)
            if not rest:
                yield f"/{route}"
            elif len(rest) == 1:
                # Without a row, any id shows whether the route takes a GET at all.
                own = ids.get(_words(route)[0]) or [uuid4()]
                yield from (f"/{start}{id}{rest[0]}" for id in own)

    def _open(self, address: str) -> list[str]:
        """Returns the page's links."""
        try:
            match = resolve(urlsplit(address).path)
        except Resolver404:
            return []
        standard = next(filter(None, map(self._standards.get, map(str, match.kwargs.values()))), "")
        key, route = (match.route, standard), match.route
        tried = self._tried[key]
        if (
            key in self._opened
            or route in self.without_get
            or address in tried
            or len(tried) >= _TRIES
        ):
            return []
        tried.add(address)
        for visitor in self._visitors[interface_of(route)]:
            seconds, response = _get(visitor, address)
            if response.status_code == 200:
                is_file = "attachment" in response.get("Content-Disposition", "")
                self._opened[key] = seconds, visitor, address, is_file
                is_page = response["Content-Type"].startswith("text/html")
                return list(map(unescape, _LINK.findall(response.text))) if is_page else []
            if response.status_code == 405:
                self.without_get.add(route)
            if response.status_code == 302:
                self.redirecting.add(route)
                return [response["Location"]]
            if response.status_code != 403:
                break
        return []


def interface_of(route: str) -> str:
    return API if route.startswith(_API) else PAGE


def report() -> list[str]:
    """Prints the table, and returns what missed its aim."""
    crawl = Crawl()
    reads = sorted(crawl.reads(), key=lambda read: read.seconds)
    areas = defaultdict(list)
    for read in reads:
        areas[_area(read)].append(read)
    rows = []
    for area in (*_AREAS, "The lab", "Downloads"):
        own = [[r for r in areas[area] if interface_of(r.route) == i] for i in (PAGE, API)]
        rows.append([area, *map(_summary, own), f"`/{_short(areas[area][-1].route)}`"])
    headers = ["Routes; ms: median, highest", PAGE, API, "The slowest"]
    print(tabulate(rows, headers, tablefmt="github"))
    left = sorted(
        crawl.routes.keys() - crawl.without_get - crawl.redirecting - {r.route for r in reads}
    )
    # A crawl that finds few pages would meet every aim.
    expect(len(left) < _MOST_LEFT * len(reads), True)
    print(f"\nThe demo has nothing to open at {len(left)} routes:", *map(_short, left), flush=True)
    return [
        f"/{read.route}: {read.seconds * 1000:.0f} ms"
        for read in reads
        if read.seconds > (AIM_FOR_FILES if read.is_file else AIM_SECONDS)
    ]


def _routes(patterns: list[Any], start: str = "") -> Iterator[tuple[str, URLPattern]]:
    for pattern in patterns:
        route = start + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from _routes(pattern.url_patterns, route)
        elif route != _API and hasattr(getattr(pattern.callback, "cls", Client), "get"):
            yield route, pattern


def _ids(model: type[Model]) -> list[Any]:
    rows = model._default_manager.all()
    if model is Commission:
        return list(
            rows.alias(size=Count("runs__attempts")).order_by("-size").values_list("pk", flat=True)
        )
    return list(rows.values_list("pk", flat=True)[:_TRIES])


def _get(visitor: Client, address: str) -> tuple[float, Any]:
    began = time.perf_counter()
    response = visitor.get(address)
    if response.streaming:
        b"".join(response)
    if response.status_code >= 500:
        raise RuntimeError(f"{address} answered {response.status_code}")
    return time.perf_counter() - began, response


def _words(route: str) -> list[str]:
    return [word for word in route.removeprefix(_API).split("/") if not word.startswith("<")]


def _area(read: Read) -> str:
    if read.is_file:
        return "Downloads"
    first, *rest = _words(read.route)
    words = [rest[0], first] if first == "commissions" else [first]
    found = (area for word in words for area, own in _AREAS.items() if word in own.split())
    return next(found, "The lab")


def _summary(reads: list[Read]) -> str:
    if not reads:
        return ""
    median = statistics.median(read.seconds for read in reads)
    return f"{len(reads)}; {median * 1000:.0f}, {reads[-1].seconds * 1000:.0f}"


def _short(route: str) -> str:
    return re.sub("<[^>]*>", "ID", route)
