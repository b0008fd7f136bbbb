from django.urls import path

from methods.coding.views import answers, grades, judges

urlpatterns = [
    path("commissions/<uuid:id>/answers/", answers.answer_list, name="coding-answers"),
    path("commissions/<uuid:id>/answers/ask-judges/", answers.poll_again, name="coding-poll"),
    path("commissions/<uuid:id>/answers/<uuid:item>/", answers.answer, name="coding-answer"),
    path("commissions/<uuid:id>/working-report/", grades.paper, name="coding-paper"),
    path("standards/<name>/judges/", judges.overview, name="coding-judges"),
    path("judges/new/", judges.register, name="coding-judge-new"),
    path("judges/<uuid:id>/key/", judges.change_key, name="coding-judge-key"),
    path("judges/<uuid:id>/retire/", judges.retire, name="coding-judge-retire"),
]
