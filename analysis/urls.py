from django.urls import include, path

from analysis.views import board, cases, comparing, explore

_commission = [
    path("analysis/", explore.explore, name="analysis"),
    path("analysis/views/", explore.save_view, name="analysis-view-save"),
    path("analysis/compare/", comparing.page, name="analysis-compare"),
    path("analysis/causes/", comparing.page, {"causes": True}, name="analysis-causes"),
    path("analysis/cases/", cases.cases, name="analysis-cases"),
    path("analysis/cases/<uuid:item>/", cases.case, name="analysis-case"),
    path("board/", board.overview, name="board"),
    path("board/new/", board.new, name="defect-new"),
]

urlpatterns = [
    path("commissions/<uuid:id>/", include(_commission)),
    path("saved-views/<uuid:id>/delete/", explore.delete_view, name="analysis-view-delete"),
    path("board/<uuid:id>/", board.detail, name="defect"),
    path("board/<uuid:id>/edit/", board.edit, name="defect-edit"),
]
