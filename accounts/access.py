"""Who may see a page or call the API as a player, and in which time zone they read it."""

from collections.abc import Callable
from datetime import tzinfo
from functools import cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast
from zoneinfo import ZoneInfo, available_timezones

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from rest_framework.request import Request
from rest_framework.views import APIView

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
        with timezone.override(time_zone_of(request)):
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


class PlayerView(APIView):
    @property
    def player(self) -> User:
        return cast("User", self.request.user)

    def check_empty_body(self) -> None:
        """Refuse broken JSON in a request that takes no body. Any other body is ignored."""
        if self.request.content_type.startswith("application/json"):
            self.request.data  # noqa: B018

    def dispatch(self, request: Any, *args: Any, **kwargs: Any) -> Any:
        try:
            response = super().dispatch(request, *args, **kwargs)
        finally:
            timezone.deactivate()
        response.setdefault("Cache-Control", "no-store")
        return response

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        timezone.activate(time_zone_of(request))


@cache
def known_time_zones() -> frozenset[str]:
    return frozenset(available_timezones())


def time_zone_of(request: HttpRequest) -> tzinfo:
    """Give the zone that the player chose, or else their device's, or else the site's.

    The pages put the device's zone in a cookie.
    """
    name = getattr(request.user, "time_zone", "") or request.COOKIES.get("zone")
    return (
        ZoneInfo(name) if name and name in known_time_zones() else timezone.get_default_timezone()
    )


def next_page(request: HttpRequest) -> str:
    """Give the page of this site that the visitor is on their way to, or else the lobby."""
    wanted = request.POST.get("next") or request.GET.get("next", "")
    return (
        wanted if wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None) else "/"
    )
