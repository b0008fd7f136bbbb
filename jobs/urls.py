from django.urls import path

from jobs import long_pages

urlpatterns = [path("operations/<uuid:id>/", long_pages.page, name="operation")]
