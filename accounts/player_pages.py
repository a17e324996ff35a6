"""Decorators for the pages and downloads of a signed-in player."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import time_zones
from accounts.models import User

P = ParamSpec("P")
R = TypeVar("R")


class PlayerRequest(HttpRequest):
    user: User


def player_page(
    view: Callable[Concatenate[PlayerRequest, P], R],
) -> Callable[..., HttpResponse]:
    """Make a view require a sign-in, use the player's time zone, and never be cached.

    With a cached page, the Back button would show an old balance.
    """

    @wraps(view)
    def in_their_zone(request: PlayerRequest, /, *args: P.args, **kwargs: P.kwargs) -> R:
        with timezone.override(time_zones.of(request)):
            return view(request, *args, **kwargs)

    return never_cache(login_required(cast("Callable[..., HttpResponse]", in_their_zone)))


def player_download(page: str) -> Callable[[Callable[..., R]], Callable[..., HttpResponse]]:
    """Make a view a player's download, which is linked from the page named `page`.

    Someone who must sign in first is brought back to that page.
    """

    def decorate(view: Callable[..., R]) -> Callable[..., HttpResponse]:
        def download(request: HttpRequest, **arguments: object) -> HttpResponse:
            if not request.user.is_authenticated:
                messages.warning(request, _("Sign in again, and then ask for the download."))
                return redirect_to_login(reverse(page))
            return player_page(view)(request, **arguments)

        return download

    return decorate
