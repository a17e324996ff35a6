"""Following an invitation's link, which the browser then remembers for the sign-up form."""

from datetime import timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import cookies
from accounts.forms.sign_up import INVITATION_COOKIE
from accounts.models import User
from accounts.services import invitations


@require_safe
@never_cache
def follow_an_invitation(request: HttpRequest, token: str) -> HttpResponse:
    """Lead to the sign-up form. This uses nothing up, as a mail's scanner opens links too."""
    if isinstance(request.user, User) and not request.user.is_guest:
        messages.info(request, _("You are a member already. An invitation is for someone new."))
        return redirect("lobby")
    if not invitations.usable(token):
        return render(request, "accounts/invitation_ended.html", status=404)
    response = redirect("account_signup")
    cookies.put(response, INVITATION_COOKIE, token, timedelta(days=1))
    return response
