from django.urls import path

from devices.schedules import views

urlpatterns = [
    path("commissions/<uuid:id>/automatic/schedule/", views.new, name="schedule-new"),
    path("schedules/<uuid:id>/", views.edit, name="schedule"),
    path("schedules/<uuid:id>/stop/", views.stop, name="schedule-stop"),
]
