from django.urls import path

from methods.coding.criteria import views as criteria
from methods.coding.views import answers, grades, imports, judges

urlpatterns = [
    path("commissions/<uuid:id>/answers/", answers.answer_list, name="coding-answers"),
    path("commissions/<uuid:id>/answers/import/", imports.import_answers, name="coding-import"),
    path("commissions/<uuid:id>/answers/ask-judges/", answers.poll_again, name="coding-poll"),
    path("commissions/<uuid:id>/answers/<uuid:item>/", answers.answer, name="coding-answer"),
    path("commissions/<uuid:id>/working-report/", grades.paper, name="coding-paper"),
    path("standards/<name>/judges/", judges.overview, name="coding-judges"),
    path("standards/<name>/criteria/", criteria.overview, name="coding-criteria"),
    path("standards/<name>/criteria/edit/", criteria.edit, name="coding-criterion"),
    path("judges/new/", judges.register, name="coding-judge-new"),
    path("judges/<uuid:id>/key/", judges.change_key, name="coding-judge-key"),
    path("judges/<uuid:id>/retire/", judges.retire, name="coding-judge-retire"),
]
