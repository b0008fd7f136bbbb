from django.urls import path

from methods.coding.writing import views

urlpatterns = [
    path("standards/<name>/writing/", views.overview, name="coding-writing"),
    path("standards/<name>/writing/<slug:way>/", views.new, name="coding-batch-new"),
    path("case-drafts/<uuid:id>/", views.batch, name="coding-batch"),
    path("case-drafts/<uuid:id>/resume/", views.resume, name="coding-batch-resume"),
    path("case-drafts/<uuid:id>/decide/", views.decide, name="coding-batch-decide"),
    path("case-drafts/edit/<uuid:id>/", views.edit, name="coding-draft-edit"),
]
