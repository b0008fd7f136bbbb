from analysis import board, saved
from analysis.models import SavedView
from tests import routes
from tests.analysis.builds import items
from tests.routes import ALL, HOSTILE, SECRET, Route

ROUTES = {
    "analysis": Route(ALL, "commission"),
    "analysis-view-save": Route(ALL, "commission", post=True),
    "analysis-view-delete": Route("manager client", "view", post=True),
    "analysis-compare": Route(ALL, "commission"),
    "analysis-causes": Route(ALL, "commission"),
    "analysis-cases": Route(ALL, "commission"),
    "analysis-case": Route(ALL, "commission item"),
    "board": Route(ALL, "commission"),
    "defect-new": Route(ALL, "commission"),
    "defect": Route(ALL, "defect"),
    "defect-edit": Route(ALL, "defect"),
}


def test_every_route_has_an_entry():
    assert sorted(routes.names("analysis.urls")) == sorted(ROUTES)


def test_routes_serve_their_roles_keep_secrets_and_escape_markup(world):
    lab, commission = world.lab, world.commission
    failing = items(commission, "A")
    texts = {"title": HOSTILE, "description": HOSTILE}
    defect = board.raise_defect(
        actor=lab.tester, run=world.second, items=failing, owner=lab.client, **texts
    )
    board.change_defect(actor=lab.tester, defect=defect, note=HOSTILE)
    saved.save(actor=lab.client, commission=commission, name=HOSTILE, choices={"rows": HOSTILE})
    values = {
        "commission": commission.id,
        "item": failing[0],
        "defect": defect.id,
        "view": SavedView.objects.get().id,
    }
    site = routes.Site(lab, ROUTES, values, posted={"name": "Mine"})
    assert site.faults(commission) == []
    for name in ("analysis-case", "analysis-cases"):
        assert SECRET in routes.visitor(lab.tester).get(site.urls[name]).text
