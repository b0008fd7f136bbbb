from django.urls import path

from methods.voice import views

urlpatterns = [
    path("standards/<name>/matrix/", views.library_matrix, name="voice-matrix"),
    path("commissions/<uuid:id>/voice/matrix/", views.plan_matrix, name="voice-plan-matrix"),
    path("commissions/<uuid:id>/bench/results/", views.import_results, name="voice-import"),
    path(
        "commissions/<uuid:id>/bench/results/sheet/",
        views.results_sheet,
        name="voice-results-sheet",
    ),
]
