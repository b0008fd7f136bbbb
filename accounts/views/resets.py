"""Asking for, making and using a link that sets a new password."""

from functools import partial

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from accounts import browsers, resets
from accounts.identity_forms import NewPasswordForm
from accounts.models import Role, User
from web.pages import absolute, bind, form_page, viewer


class ForgottenForm(forms.Form):
    account = forms.CharField(label=_("User name or email"), max_length=254)


class LinkForm(forms.Form):
    lost_phone = forms.BooleanField(label=_("Also remove their authenticator"), required=False)


@login_not_required
def forgotten(request: HttpRequest) -> HttpResponse:
    return form_page(
        request,
        ForgottenForm(**bind(request)),
        resets.mail_link,
        title=_("Forgot your password?"),
        submit=_("Mail me a link"),
        back=reverse("login"),
        done=_("If that account has an email address, a link is on its way."),
        template="form.html" if settings.MAIL_ENABLED else "accounts/no_mail.html",
        intro=_(
            "Without email, ask a manager for a one-time link. "
            "A signatory asks the server's administrator."
        ),
    )


@never_cache
def make(request: HttpRequest, id: str) -> HttpResponse:
    actor, person = viewer(request, Role.MANAGER), get_object_or_404(User, id=id)

    def show(path: str) -> HttpResponse:
        return render(request, "accounts/reset_made.html", {"link": absolute(request, path)})

    return form_page(
        request,
        LinkForm(**bind(request)),
        partial(resets.manager_link, actor=actor, person=person),
        title=_("Reset the password of %s") % person.name,
        intro=_("The audit trail records that you made the link."),
        submit=_("Make the link"),
        back=reverse("people"),
        then=show,
    )


@login_not_required
@never_cache
def use(request: HttpRequest, token: str) -> HttpResponse:
    reset = resets.find(token)
    if reset is None:
        messages.error(request, _("This link has been used or has expired. Ask for a new one."))
        return redirect("login")

    def change(new_password: str) -> HttpResponse:
        person = resets.use(token=token, password=new_password)
        messages.success(request, _("The password is set. Sign in with it."))
        return browsers.remember(redirect("login"), person)

    return form_page(
        request,
        NewPasswordForm(**bind(request)),
        change,
        title=_("Set a new password"),
        intro=_("For the account %s. Its sessions and API tokens will end.")
        % reset.person.username,
        back=reverse("login"),
    )
