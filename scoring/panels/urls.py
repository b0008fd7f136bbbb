from django.urls import path

from scoring.panels import views

urlpatterns = [
    path("commissions/<uuid:id>/panel/", views.overview, name="panel"),
    path("commissions/<uuid:id>/panel/open/", views.open_round, name="panel-open"),
    path("panel-rounds/<uuid:id>/", views.rating, name="panel-rating"),
    path("panel-rounds/<uuid:id>/ratings/", views.rate, name="panel-rate"),
]
