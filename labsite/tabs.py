"""A commission's pages in six groups, less those that its method, level and viewer do not use."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from evaluations.hooks import method_of
from evaluations.models import Commission
from web.addresses import address
from web.pages import Words, viewer

_GROUPS = {
    "overview": _("Overview"),
    "plan": _("Plan"),
    "testing": pgettext_lazy("step", "Testing"),
    "results": pgettext_lazy("tab", "Results"),
    "report": _("Report"),
    "comments": _("Comments"),
}
# A page at an address of its own belongs to the tab of the package that serves it.
_TAB_BY_PACKAGE = {
    "analysis": "board",
    "devices": "drives",
    "reports.printables": "commission",
    "reports": "report",
    "scoring.panels": "panel",
    "scoring": "bench",
}


@dataclass
class Tab:
    page: str
    label: Words
    url: str
    current: bool = False


@dataclass
class Group:
    name: str
    label: Words
    tabs: list[Tab]

    @property
    def current(self) -> bool:
        return any(tab.current for tab in self.tabs)


def groups(request: HttpRequest, commission: Commission) -> list[Group]:
    standard = commission.pack
    pages = method_of(standard).pages
    for_staff = [
        ("plan", "plan", _("Plan")),
        ("testing", "bench", _("Bench")),
        ("testing", "drives", _("Automatic runs")),
        ("testing", "judging", _("Judging afterwards")),
        *(("testing", *tab) for tab in pages.tabs),
        ("testing", "panel", _("Panel")),
        ("testing", "conditions", _("Room conditions")),
        ("overview", "timeline", _("Timeline")),
    ]
    in_lab = viewer(request).in_lab
    listed = [
        ("overview", "commission", _("Overview")),
        *(for_staff if in_lab else ()),
        ("results", "grade", _("Grade")),
        *(("testing", *tab) for tab in pages.open_tabs),
        ("results", "analysis", _("Analysis")),
        ("results", "board", _("Issue board")),
        ("report", "report", _("Report")),
        ("comments", "comments", _("Comments")),
    ]
    if commission.is_self_service:
        listed = [
            ("testing", "drives", _("Automatic runs")),
            ("results", "grade", _("Grade")),
            *(("results", *tab) for tab in pages.open_tabs),
            ("results", "analysis", _("Analysis")),
            ("results", "board", _("Issue board")),
            *([("overview", "timeline", _("Timeline"))] if in_lab else ()),
        ]
    tabs = [Tab(page, label, address(page, commission.id)) for _group, page, label in listed]
    _current(request, tabs).current = True
    unused = {*pages.hidden_tabs(standard), *pages.unused_tabs(commission)} if in_lab else set()
    if not method_of(standard).running.script:
        unused.add("judging")
    if not standard.conditions:
        unused.add("conditions")
    found = {name: Group(name, label, []) for name, label in _GROUPS.items()}
    for (group, page, _label), tab in zip(listed, tabs, strict=True):
        if page not in unused or tab.url == request.path:
            found[pages.tab_groups.get(page, group)].tabs.append(tab)
    return [group for group in found.values() if group.tabs]


def _current(request: HttpRequest, tabs: list[Tab]) -> Tab:
    overview, *others = tabs
    if above := [tab for tab in others if request.path.startswith(tab.url)]:
        return max(above, key=lambda tab: len(tab.url))
    module = request.resolver_match.func.__module__ if request.resolver_match else ""
    page = next((tab for name, tab in _TAB_BY_PACKAGE.items() if module.startswith(name)), "")
    return next((tab for tab in others if tab.page == page), overview)
