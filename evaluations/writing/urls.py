from django.urls import path

from evaluations.writing import views

urlpatterns = [
    path("standards/<name>/writing/", views.overview, name="writing"),
    path("standards/<name>/writing/<slug:way>/", views.new, name="batch-new"),
    path("case-drafts/<uuid:id>/", views.batch, name="batch"),
    path("case-drafts/<uuid:id>/resume/", views.resume, name="batch-resume"),
    path("case-drafts/<uuid:id>/decide/", views.decide, name="batch-decide"),
    path("case-drafts/edit/<uuid:id>/", views.edit, name="draft-edit"),
]
