from django.urls import path

from methods.robots.views import scenes

urlpatterns = [
    path("commissions/<uuid:id>/robot-models/", scenes.models, name="robot-models"),
    path("commissions/<uuid:id>/robot-models/new/", scenes.upload, name="robot-model-new"),
    path("robot-models/<uuid:id>/", scenes.download, name="robot-model"),
    path("robot-models/<uuid:id>/view/", scenes.view_model, name="robot-model-view"),
    path("standards/<name>/scenes/", scenes.scenes, name="robot-scenes"),
    path("cases/<uuid:id>/scene/", scenes.scene, name="robot-scene"),
]
