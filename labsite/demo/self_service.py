"""The demo's client tests by itself, on the practice endpoints that the lab's own runs use."""

from urllib.parse import urlsplit

from devices.models import Device
from devices.self_service import allowances, runs
from evaluations import packs, planning, self_service
from evaluations.case_sets import importing
from evaluations.models import Allowance, Commission
from evaluations.packs.schema import CaseBase
from labsite.demo.cast import Cast, practice_device

_CASES = 40
# The ports of `gradelab practice-assistant` and `gradelab practice-coder`.
_COMMANDS = ["127.0.0.1:4726", "127.0.0.1:4728"]


def tell(cast: Cast) -> None:
    """After the methods' stories, whose practice devices it copies."""
    assert cast.client.organisation, "a client has a company"
    in_test = practice_device(sample__commission__stage="testing")
    devices = [each for each in in_test if self_service.offer_of(each.sample.commission.standard)]
    allowances.change(
        actor=cast.manager,
        client=cast.client.organisation,
        enabled=True,
        hosts=[*_COMMANDS, *map(_host, devices)],
        judges=list(allowances.judges_on_offer()),
    )
    for device in devices:
        standard, name = (
            device.sample.commission.standard,
            f"{device.sample.commission.model} 每日回归 Daily cases",
        )
        case_set = importing.create(actor=cast.client, standard=standard, name=name)
        shipped = _runnable(device.sample.commission)
        cases = shipped[:: max(1, len(shipped) // _CASES)]
        importing.add_version(
            actor=cast.client, case_set=case_set, contents=cases, file="demo.xlsx"
        )
        same = {field: getattr(device, field) for field in ("name", "kind", "url", "options")}
        runs.save_endpoint(actor=cast.client, case_set=case_set, capacity=4, simulated=True, **same)


def _runnable(commission: Commission) -> list[CaseBase]:
    """The shipped cases in the languages of the demo's own plan, which need no compiler."""
    plan = planning.current_plan(commission)
    assert plan, "it is being tested"
    languages = {case.labels.get("language") for case in plan.outline.cases}
    shipped = packs.load_cases(commission.standard)
    return [case for case in shipped if case.facts().get("labels", {}).get("language") in languages]


def follow(before: set[str]) -> None:
    """The practice endpoints have moved from the hosts `before`. Call it inside a change."""
    for allowance in Allowance.objects.all() if before else ():
        if before & set(allowance.hosts):
            kept = (host for host in allowance.hosts if host in _COMMANDS or host not in before)
            allowance.hosts = sorted({*kept, *hosts()})
            allowance.save(update_fields=["hosts"])


def hosts() -> set[str]:
    return set(map(_host, practice_device(retired=False, client__isnull=False)))


def _host(device: Device) -> str:
    return urlsplit(device.url).netloc
