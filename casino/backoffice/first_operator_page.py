"""The page behind the first operator's one-use link."""

from allauth.account.utils import perform_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts import first_operator
from accounts.forms import OperatorForm
from accounts.models import User


@never_cache
def setup(request: HttpRequest) -> HttpResponse:
    try:
        return _setup(request, request.GET.get("token", "").strip())
    except first_operator.InvitationUsed:
        return render(request, "backoffice/setup_used.html", status=404)


def _setup(request: HttpRequest, token: str) -> HttpResponse:
    if not first_operator.is_invited(token):
        raise first_operator.InvitationUsed
    if (
        "this_account" in request.POST
        and isinstance(request.user, User)
        and not request.user.is_guest
    ):
        first_operator.appoint(token, request.user)
        return redirect("backoffice:index")

    form = OperatorForm(request.POST or None)
    if not form.is_valid():
        return render(request, "backoffice/setup.html", {"form": form})
    operator = form.save(commit=False)
    first_operator.appoint(token, operator)
    signed_in: HttpResponse = perform_login(
        request, operator, redirect_url=reverse("backoffice:index")
    )
    return signed_in
