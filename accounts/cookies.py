"""The site's lasting cookies, and the one that says which players have signed in on a browser.

Browsers keep no cookies apart by port, so each name holds the site's own mark. Otherwise two sites
on one computer would write over each other's.

Knowing the players keeps a guest from being a way out of a time-out. The cookie holds only their
identities, so a time-out that was taken or extended on another device counts too.
"""

from datetime import datetime, timedelta

from django.conf import settings
from django.core import signing
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import timezone

from accounts.models import Exclusion, User, Wallet
from accounts.services import time_outs

LASTS = timedelta(days=5 * 366)  # though some browsers keep none for more than 400 days
PLAYERS_COOKIE = "players"
PLAYERS_REMEMBERED = 20


def cookie_name(purpose: str) -> str:
    return f"casino-{settings.CASINO_MARK}-{purpose}"


def put(response: HttpResponseBase, purpose: str, value: str, lasts: timedelta = LASTS) -> None:
    is_https = settings.SESSION_COOKIE_SECURE
    response.set_cookie(
        cookie_name(purpose), value, lasts, secure=is_https, httponly=True, samesite="Lax"
    )


def is_time_to_renew(request: HttpRequest) -> bool:
    """Say whether to send an unchanged cookie again: each page does so, and no bet."""
    return not request.path.startswith("/api/")


def remember_player(request: HttpRequest, response: HttpResponseBase, player: User) -> None:
    known = _known_players(request)
    if player.identity not in known or is_time_to_renew(request):
        identities = [*dict.fromkeys([player.identity, *known])][:PLAYERS_REMEMBERED]
        signed = signing.Signer(salt=PLAYERS_COOKIE).sign(".".join(identities))
        put(response, PLAYERS_COOKIE, signed)


def has_played_here(request: HttpRequest, player: User) -> bool:
    return player.identity in _known_players(request)


def timed_out_until(request: HttpRequest) -> datetime | None:
    """Give the end of the longest time-out of anyone who has played in this browser."""
    now, known = timezone.now(), _known_players(request)
    ids = [int(each.partition("-")[0]) for each in (*known, *_ids_of_version_0_2(request))]
    running = Wallet.objects.filter(pk__in=ids, timed_out_until__gt=now).select_related("player")
    ends = [
        wallet.timed_out_until
        for wallet in running
        if wallet.player.identity in known
        or str(wallet.pk) in _ids_of_version_0_2(request, since=wallet.player.date_joined)
    ]
    lost = Exclusion.objects.filter(pk__in=map(time_outs.digest_of_an_account, known))
    ends += lost.filter(until__gt=now).values_list("until", flat=True)
    return max(filter(None, ends), default=None)


def _known_players(request: HttpRequest) -> list[str]:
    signed = request.COOKIES.get(cookie_name(PLAYERS_COOKIE), "")
    try:
        return signing.Signer(salt=PLAYERS_COOKIE).unsign(signed).split(".")
    except signing.BadSignature:
        return []


def _ids_of_version_0_2(request: HttpRequest, since: datetime | None = None) -> list[str]:
    """Read that version's cookie of bare ids. It cannot mean an account that is newer than it."""
    # The cookie's own time is in whole seconds.
    max_age = (timezone.now() - since).total_seconds() + 1 if since else None
    ids = request.get_signed_cookie(PLAYERS_COOKIE, default="", max_age=max_age)  # type: ignore[arg-type]
    return str(ids).replace(".", " ").split()
