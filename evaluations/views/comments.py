from functools import partial

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from evaluations import comments
from evaluations.models import Comment
from evaluations.views.commissions import commission_or_404
from web.pages import bind, find, form_page, paginate, viewer


class CommentForm(forms.Form):
    text = forms.CharField(
        label=_("Your comment"),
        widget=forms.Textarea({"rows": 3, "maxlength": comments.MAX_LENGTH}),
        help_text=_("Both the lab and the client read it. It cannot be changed or removed."),
    )


def thread(request: HttpRequest, id: str) -> HttpResponse:
    commission, user = commission_or_404(request, id), viewer(request)
    return form_page(
        request,
        CommentForm(**bind(request)),
        partial(comments.post, actor=user, commission=commission),
        title=_("Comments"),
        back=reverse("comments", args=[id]),
        template="evaluations/comments.html",
        commission=commission,
        page=paginate(request, commission.comments.select_related("actor").reverse()),
        unanswered=comments.unanswered(user).filter(commission=commission).first(),
    )


@require_POST
def close(request: HttpRequest, id: str) -> HttpResponse:
    comment = find(request, Comment.objects.all(), id)
    comments.close(actor=viewer(request), comment=comment)
    return redirect("comments", comment.commission_id)
