from django.urls import include, path

from methods.robots import bench_views, log_views, views

urlpatterns = [
    path("", include("methods.robots.scene_urls")),
    path("commissions/<uuid:id>/grade/tasks/<key>/", views.task, name="robots-task"),
    path("commissions/<uuid:id>/side-by-side/", views.compare, name="robots-compare"),
    path("commissions/<uuid:id>/bench/log/", log_views.import_log, name="trial-import"),
    path("commissions/<uuid:id>/bench/log/sheet/", log_views.sheet, name="trial-sheet"),
    path("attempts/<uuid:id>/trial/intervene/", bench_views.intervene, name="trial-intervene"),
    path("attempts/<uuid:id>/trial/stop/", bench_views.stop, name="trial-stop"),
    path("attempts/<uuid:id>/trial/result/", bench_views.conclude, name="trial-result"),
]
