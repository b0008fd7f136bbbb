from django.urls import include, path

from evaluations.views import cases, comments, commissions, plans, samples

_commission = [
    path("", commissions.detail, name="commission"),
    path("resubmit/", commissions.resubmit, name="commission-resubmit"),
    path("assign/", commissions.assign, name="commission-assign"),
    path("contract-review/", commissions.review_contract, name="contract-review"),
    path("return/", commissions.send_back, name="commission-return"),
    path("pause/", commissions.pause, name="commission-pause"),
    path("resume/", commissions.resume, name="commission-resume"),
    path("end/", commissions.end_early, name="commission-end"),
    path("attach/", commissions.attach, name="commission-attach"),
    path("comments/", comments.thread, name="comments"),
    path("samples/new/", samples.receive, name="sample-new"),
    path("plan/", plans.plan, name="plan"),
    path("plan/choose/", plans.choose, name="plan-choose"),
]

urlpatterns = [
    path("comments/<uuid:id>/close/", comments.close, name="comment-close"),
    path("commissions/", commissions.listing, name="commissions"),
    path("commissions/new/", commissions.new, name="commission-new"),
    path("commissions/<uuid:id>/", include(_commission)),
    path("attachments/<uuid:id>/", commissions.attachment, name="attachment"),
    path("samples/<uuid:id>/", samples.detail, name="sample"),
    path("samples/<uuid:id>/photos/", samples.add_photos, name="sample-photos"),
    path("photos/<uuid:id>/", samples.photo, name="sample-photo"),
    path("photos/<uuid:id>/withdraw/", samples.withdraw_photo, name="sample-photo-withdraw"),
    path("samples/<uuid:id>/correct/", samples.correct, name="sample-correct"),
    path("samples/<uuid:id>/return/", samples.give_back, name="sample-return"),
    path("standards/", cases.standards, name="standards"),
    path("standards/<name>/", cases.standard, name="standard"),
    path("standards/<name>/cases/", cases.listing, name="cases"),
    path("standards/<name>/cases/new/", cases.new, name="case-new"),
    path("cases/<uuid:id>/", cases.detail, name="case"),
    path("cases/<uuid:id>/edit/", cases.edit, name="case-edit"),
    path("cases/<uuid:id>/retire/", cases.retire, name="case-retire"),
    path("plan-items/<uuid:id>/", cases.planned, name="plan-item"),
    path("case-versions/<uuid:id>/files/<int:index>/", cases.material, name="material"),
    path("", include("evaluations.writing.urls")),
]
