from evaluations import library, packs
from evaluations.packs.parts import Text
from tests import routes
from tests.lab import SmallLab
from tests.methods.robots.site_lab import imported, on_site
from tests.routes import ALL, HOSTILE, SECRET, STAFF, Route, Site

OWN = {
    "robots-task": Route(ALL, "commission task"),
    "robots-compare": Route(ALL, "commission"),
    "trial-import": Route("tester", "commission"),
    "trial-sheet": Route("tester", "commission"),
    "trial-intervene": Route("tester", "attempt", post=True),
    "trial-stop": Route("tester", "attempt", post=True),
    "trial-result": Route("tester", "attempt", post=True),
}
# Pages of the core that this method fills.
FILLED = {"grade": Route(ALL, "commission"), "bench-case": Route(STAFF, "commission item")}


def test_every_route_is_listed():
    found = routes.names("methods.robots.urls", without="methods.robots.scene_urls")
    assert sorted(found) == sorted(OWN)


def test_routes_keep_to_roles_clients_and_secrets_and_escape_markup(db):
    lab = SmallLab("ydt-6770")
    words = dict.fromkeys(("setup", "success", "instruction"), Text(en=f"{SECRET} {HOSTILE}"))
    fields = {"key": "OWN-1", "title": Text(en=HOSTILE), **words}
    task = next(case for case in packs.load_cases("ydt-6770") if case.key == "IND-03")
    library.save_cases(
        actor=lab.tester, standard="ydt-6770", contents=[task.model_copy(update=fields)]
    )
    job = on_site(lab, tasks=["OWN-1"])
    imported(lab, job, "OWN-1,baseline,1,completed,5,0,9,<xss>\nOWN-1,colour,1,failed,5,0,,")
    attempt = lab.start(job, lab.cases(job)[1])
    values = {"commission": job.id, "task": "OWN-1", "attempt": attempt.id, "item": attempt.item_id}
    assert Site(lab, OWN | FILLED, values, {"seen": 0}).faults(job) == []
