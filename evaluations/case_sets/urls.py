from django.urls import path

from evaluations.case_sets import views

urlpatterns = [
    path("case-sets/", views.listing, name="case-sets"),
    path("case-sets/new/", views.new, name="case-set-new"),
    path("case-sets/<uuid:id>/", views.detail, name="case-set"),
    path("case-sets/<uuid:id>/export/", views.export, name="set-export"),
    path("case-sets/<uuid:id>/import/", views.upload, name="set-upload"),
    path("case-imports/<uuid:id>/", views.progress, name="set-import"),
    path("case-imports/<uuid:id>/columns/", views.mapping, name="set-mapping"),
    path("case-imports/<uuid:id>/confirm/", views.confirm, name="set-confirm"),
    path("case-imports/<uuid:id>/cancel/", views.cancel, name="set-cancel"),
    path("case-imports/<uuid:id>/bad-rows/", views.problems, name="set-problems"),
]
