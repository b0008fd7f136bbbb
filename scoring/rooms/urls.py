from django.urls import include, path

from scoring.imports import views
from scoring.rooms.views import instruments, logs, rooms

_instrument = [
    path("", instruments.instrument, name="instrument"),
    path("edit/", instruments.edit, name="instrument-edit"),
    path("calibrate/", instruments.calibrate, name="instrument-calibrate"),
    path("withdraw/", instruments.service, {"in_service": False}, name="instrument-withdraw"),
    path("return/", instruments.service, {"in_service": True}, name="instrument-return"),
]

urlpatterns = [
    path("rooms/", rooms.overview, name="rooms"),
    path("rooms/new/", rooms.edit, name="room-new"),
    path("rooms/<uuid:id>/", rooms.room, name="room"),
    path("rooms/<uuid:id>/edit/", rooms.edit, name="room-edit"),
    path("rooms/<uuid:id>/reading/", rooms.reading, name="room-reading"),
    path("rooms/<uuid:id>/import/", logs.import_log, name="room-import"),
    path("rooms/<uuid:id>/logs/", views.logs, name="room-logs"),
    path("rooms/<uuid:id>/logs/withdraw/", views.withdraw_log, name="room-log-withdraw"),
    path("instruments/new/", instruments.new, name="instrument-new"),
    path("instruments/<uuid:id>/", include(_instrument)),
    path("calibrations/<uuid:id>/correct/", instruments.correct, name="calibration-correct"),
    path("commissions/<uuid:id>/conditions/", rooms.of_commission, name="conditions"),
    path("attempts/<uuid:id>/readings/", rooms.of_attempt, name="attempt-readings"),
]
