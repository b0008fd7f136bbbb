from django.urls import path

from methods.robots import scene_views

urlpatterns = [
    path("commissions/<uuid:id>/robot-models/", scene_views.models, name="robot-models"),
    path("commissions/<uuid:id>/robot-models/new/", scene_views.upload, name="robot-model-new"),
    path("robot-models/<uuid:id>/", scene_views.download, name="robot-model"),
    path("robot-models/<uuid:id>/view/", scene_views.view_model, name="robot-model-view"),
    path("standards/<name>/scenes/", scene_views.scenes, name="robot-scenes"),
    path("cases/<uuid:id>/scene/", scene_views.scene, name="robot-scene"),
]
