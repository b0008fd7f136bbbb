from django.urls import include, path

from accounts.views import authorisations, people
from evaluations import registry, standards
from labsite import guides, health, junit, lab_settings, overview, search, timeline, work_queue
from labsite.api import errors, schema

handler500 = errors.server_error

urlpatterns = [
    path("", work_queue.home, name="home"),
    # Routes are tried in order, and most requests are the bench's.
    path("", include("scoring.urls")),
    path("guide/<slug:role>/", guides.page, name="guide"),
    path("search/", search.search, name="search"),
    path("overview/", overview.overview, name="overview"),
    path("overview/runs/", overview.runs, name="overview-runs"),
    path("health/", health.health, name="health"),
    path("people/invite/", people.invite, {"standards": standards.designations}, name="invite"),
    path("people/<uuid:id>/", people.person, {"standards": standards.designations}, name="person"),
    path(
        "people/<uuid:id>/authorisation/<role>/",
        authorisations.edit,
        {"standards": standards.designations},
        name="authorisation",
    ),
    path("lab/settings/", lab_settings.page, name="settings"),
    path("lab/timeline/", timeline.lab, name="lab-timeline"),
    path("commissions/<uuid:id>/timeline/", timeline.commission, name="timeline"),
    path("runs/<uuid:id>/junit/", junit.page, name="junit"),
    path("api/", schema.reference, name="api-reference"),
    path("api/v1/", include("labsite.api.urls")),
    path("", include("jobs.urls")),
    path("", include("accounts.urls")),
    path("", include("evaluations.urls")),
    path("", include("evaluations.case_sets.urls")),
    path("", include("evaluations.own_method.urls")),
    path("", include("scoring.panels.urls")),
    path("", include("devices.urls")),
    path("", include("devices.judging.urls")),
    path("", include("devices.schedules.urls")),
    path("", include("devices.self_service.urls")),
    path("", include("devices.voices.urls")),
    path("", include("reports.urls")),
    path("", include("reports.certificates.urls")),
    path("", include("analysis.urls")),
    *(path("", include(urls)) for urls in registry.modules("urls")),
]
