from django.urls import path, re_path

from labsite.api import attempts, commissions, exports, readings, results, runs
from labsite.api.endpoints import Unknown
from labsite.api.schema import schema

app_name = "api"
urlpatterns = [
    path("schema/", schema, name="schema"),
    path("commissions/", commissions.Commissions.as_view(), name="commissions"),
    path("commissions/<uuid:id>/", commissions.OneCommission.as_view(), name="commission"),
    path("commissions/<uuid:id>/items/", commissions.Items.as_view(), name="items"),
    path("commissions/<uuid:id>/devices/", commissions.Devices.as_view(), name="devices"),
    path("commissions/<uuid:id>/runs/", runs.Runs.as_view(), name="runs"),
    path("commissions/<uuid:id>/attempts/", attempts.Start.as_view(), name="attempt-start"),
    path("commissions/<uuid:id>/outputs/", attempts.Outputs.as_view(), name="outputs"),
    path("runs/<uuid:id>/", runs.OneRun.as_view(), name="run"),
    path("runs/<uuid:id>/pause/", runs.Pause.as_view(), name="pause"),
    path("runs/<uuid:id>/resume/", runs.Resume.as_view(), name="resume"),
    path("runs/<uuid:id>/cancel/", runs.Cancel.as_view(), name="cancel"),
    path("runs/<uuid:id>/answer/", runs.Answers.as_view(), name="answer"),
    path("runs/<uuid:id>/events/", runs.Events.as_view(), name="events"),
    path("runs/<uuid:id>/results/", results.Results.as_view(), name="results"),
    path("runs/<uuid:id>/junit/", exports.JUnit.as_view(), name="junit"),
    path("runs/<uuid:id>/attempts/", attempts.RunAttempts.as_view(), name="attempts"),
    path("attempts/<uuid:id>/", attempts.OneAttempt.as_view(), name="attempt"),
    path("attempts/<uuid:id>/stop/", attempts.Stop.as_view(), name="stop"),
    path("attempts/<uuid:id>/verdict/", attempts.Judge.as_view(), name="verdict"),
    path("attempts/<uuid:id>/evidence/", attempts.AddEvidence.as_view(), name="evidence-add"),
    path("evidence/<uuid:id>/", attempts.Download.as_view(), name="evidence"),
    path("rooms/", readings.Rooms.as_view(), name="rooms"),
    path("rooms/<uuid:id>/readings/", readings.Readings.as_view(), name="readings"),
    path("instruments/", readings.Instruments.as_view(), name="instruments"),
    re_path("", Unknown.as_view(), name="unknown"),
]
