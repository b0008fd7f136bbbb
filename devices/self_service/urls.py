from django.urls import path

from devices.self_service import views

urlpatterns = [
    path("lab/self-service/", views.clients, name="allowances"),
    path("lab/self-service/<uuid:id>/", views.allowance, name="allowance"),
    path("self-service/", views.home, name="self-service"),
    path("case-sets/<uuid:id>/run/", views.start, name="own-run"),
    path("case-sets/<uuid:id>/results/", views.import_results, name="own-import"),
    path("endpoints/<uuid:id>/", views.endpoint, name="endpoint"),
    path("endpoints/<uuid:id>/remove/", views.remove_endpoint, name="endpoint-remove"),
]
