"""Which players have signed in on this browser, so that a new guest cannot escape a time-out.

The cookie holds only their ids. Each time-out is looked up when it matters, so one that was taken
or extended on another device counts too.
"""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Max
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import timezone

from accounts.models import Wallet
from accounts.time_outs import MAX_DAYS

COOKIE = "players"
REMEMBERED = 20


def remember(request: HttpRequest, response: HttpResponseBase, player_id: str) -> None:
    """Add the player to the cookie. Each visit to a page renews it, as browsers cap its life."""
    known = _known(request)
    if player_id not in known or not request.path.startswith("/api/"):
        response.set_signed_cookie(
            COOKIE,
            ".".join([*dict.fromkeys([player_id, *known])][:REMEMBERED]),
            max_age=timedelta(days=MAX_DAYS),
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )


def timed_out_until(request: HttpRequest) -> datetime | None:
    ids = [*map(int, _known(request))]
    running = Wallet.objects.filter(pk__in=ids, timed_out_until__gt=timezone.now())
    until: datetime | None = running.aggregate(at=Max("timed_out_until"))["at"]
    return until


def _known(request: HttpRequest) -> list[str]:
    return str(request.get_signed_cookie(COOKIE, default="")).replace(".", " ").split()
