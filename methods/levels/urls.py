from django.urls import include, path

from methods.levels.views import alphas, generation

_commission = [
    path("generation/", generation.overview, name="generation"),
    path("generation/confirm/", alphas.confirm, name="alphas"),
    path("generation/queued/", generation.queued, name="alpha-queue"),
    path("generation/ask/", generation.ask_model, name="alpha-ask"),
    path("generation/sheet/", generation.sheet, name="outputs-sheet"),
    path("generation/import/", generation.import_outputs, name="outputs-import"),
]

urlpatterns = [
    path("commissions/<uuid:id>/", include(_commission)),
    path("attempts/<uuid:id>/alpha/", generation.set_alpha, name="attempt-alpha"),
]
