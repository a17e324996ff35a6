"""Which players have signed in on this browser, so that a guest is no way out of a time-out.

The cookie holds only their identities. Each time-out is looked up when it matters, so one that was
taken or extended on another device counts too.
"""

from datetime import datetime

from django.core import signing
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import timezone

from accounts import site_cookies, time_outs
from accounts.models import Exclusion, User, Wallet

COOKIE = "players"
REMEMBERED = 20


def remember(request: HttpRequest, response: HttpResponseBase, player: User) -> None:
    known = _known(request)
    if player.identity not in known or site_cookies.is_time_to_renew(request):
        identities = [*dict.fromkeys([player.identity, *known])][:REMEMBERED]
        site_cookies.put(response, COOKIE, signing.Signer(salt=COOKIE).sign(".".join(identities)))


def has_played_here(request: HttpRequest, player: User) -> bool:
    return player.identity in _known(request)


def timed_out_until(request: HttpRequest) -> datetime | None:
    """Give the end of the longest time-out of anyone who has played in this browser."""
    now, known = timezone.now(), _known(request)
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


def _known(request: HttpRequest) -> list[str]:
    signed = request.COOKIES.get(site_cookies.name(COOKIE), "")
    try:
        return signing.Signer(salt=COOKIE).unsign(signed).split(".")
    except signing.BadSignature:
        return []


def _ids_of_version_0_2(request: HttpRequest, since: datetime | None = None) -> list[str]:
    """Read that version's cookie of bare ids. It cannot mean an account that is newer than it."""
    # The cookie's own time is in whole seconds.
    max_age = (timezone.now() - since).total_seconds() + 1 if since else None
    ids = request.get_signed_cookie(COOKIE, default="", max_age=max_age)  # type: ignore[arg-type]
    return str(ids).replace(".", " ").split()
