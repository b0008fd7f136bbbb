"""The manager's view of the whole lab. No query here reads attempts, so their number is free."""

from collections import Counter
from datetime import timedelta
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from accounts.models import Lab, Role
from devices.models import AutomaticRun, Device, Worker
from devices.models.runs import numbered
from evaluations.commissions import OPEN_STAGES, Stage
from evaluations.models import Commission
from labsite import overview_charts as charts
from reports.certificates import status
from reports.models import Certificate
from scoring.rooms import instruments
from web.pages import paginate, viewer

DAYS = {"runs": 30, "calibrations": 30, "certificates": 90}
_OVERDUE_SHOWN = 5
_LABS_RUNS = AutomaticRun.objects.filter(device__client=None)


def overview(request: HttpRequest) -> HttpResponse:
    viewer(request, Role.MANAGER)
    lab = Lab.current()
    commissions, late = Commission.orders().order_by(), Commission.overdue_on(lab.today())
    by_stage = dict(commissions.values_list("stage").annotate(Count("id")))
    overdue = commissions.filter(late).select_related("client", "tester").order_by("due", "number")
    certificates = paginate(request, _expiring_certificates(lab), size=10)
    assigned = commissions.filter(Q(stage__in=OPEN_STAGES) | late).exclude(tester=None)
    testers = list(
        assigned.values("tester", "tester__name")
        .annotate(
            testing=Count("id", filter=Q(stage=Stage.TESTING)),
            paused=Count("id", filter=Q(stage=Stage.PAUSED)),
            overdue=Count("id", filter=late),
        )
        .order_by("tester__name")
    )
    context = {
        "days": DAYS,
        "stages": [(stage, stage.label, by_stage.get(stage, 0)) for stage in Stage],
        "overdue": overdue[:_OVERDUE_SHOWN],
        "overdue_count": overdue.count(),
        "testers": testers,
        "charts": {
            "stages": charts.by_stage(by_stage),
            "testers": charts.by_tester(testers),
            "due": charts.by_due_date(lab.today()),
            "issued": charts.issued_by_month(lab),
        },
        "benches": _benches(),
        "calibrations": _expiring_calibrations(lab),
        "page": certificates,
        "certificates": [(each, status.current(each, lab)) for each in certificates],
    }
    return render(request, "overview/overview.html", context)


def runs(request: HttpRequest) -> HttpResponse:
    """The automatic runs behind a bench's figure."""
    viewer(request, Role.MANAGER)
    bench, state = request.GET.get("bench", "").replace("\0", ""), request.GET.get("state")
    chosen = Q(state=state) if state in AutomaticRun.State.values else _recent()
    auto_runs = _LABS_RUNS.filter(chosen, device__bench=bench).order_by("-run__recorded")
    context = {
        "bench": bench,
        "state": dict(AutomaticRun.State.choices).get(state or ""),
        "days": DAYS,
        "page": paginate(request, numbered(auto_runs).select_related("device", "run__commission")),
    }
    return render(request, "overview/runs.html", context)


def _recent() -> Q:
    return Q(run__recorded__gte=timezone.now() - timedelta(days=DAYS["runs"]))


def _benches() -> list[dict[str, Any]]:
    devices = Counter(
        Device.objects.filter(retired=False, client=None).values_list("bench", flat=True)
    )
    workers = set(Worker.alive().values_list("bench", flat=True))
    counts = _LABS_RUNS.values("device__bench").annotate(
        running=Count("pk", filter=Q(state=AutomaticRun.State.RUNNING)),
        paused=Count("pk", filter=Q(state=AutomaticRun.State.PAUSED)),
        recent=Count("pk", filter=_recent()),
    )
    used = {
        row["device__bench"]: dict(row)
        for row in counts
        if row["running"] or row["paused"] or row["recent"]
    }
    return [
        {"name": name, "devices": devices[name], "worker": name in workers, **used.get(name, {})}
        for name in sorted({*devices, *workers, *used})
    ]


def _expiring_calibrations(lab: Lab) -> list[dict[str, Any]]:
    """Instruments in service that have no calibration, or not for much longer. Worst first."""
    now, horizon = timezone.now(), lab.today() + timedelta(days=DAYS["calibrations"])
    rows = [
        {"instrument": each, "due": last and last.due, "fault": instruments.fault(each, now)}
        for each in instruments.with_history()
        if instruments.in_service(each, now)
        and (not (last := instruments.calibration_at(each, now)) or last.due <= horizon)
    ]
    return sorted(rows, key=lambda row: str(row["due"] or ""))


def _expiring_certificates(lab: Lab) -> QuerySet[Certificate]:
    term = (lab.today(), lab.today() + timedelta(days=DAYS["certificates"]))
    return (
        Certificate.objects.filter(expires__range=term, issue__successor=None)
        .exclude(changes__status=status.Status.WITHDRAWN)
        .select_related("issue__report__commission__client", "issue__successor")
        .defer("issue__content", "issue__manifest")
        .prefetch_related(*status.PREFETCHED)
        .order_by("expires", "number")
    )
