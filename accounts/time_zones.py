"""The time zone in which a player reads times."""

from datetime import tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.http import HttpRequest
from django.utils import timezone


@cache
def known() -> frozenset[str]:
    return frozenset(available_timezones())


def of(request: HttpRequest) -> tzinfo:
    """Give the zone that the player chose, or else their device's, or else the site's.

    The pages put the device's zone in a cookie.
    """
    name = getattr(request.user, "time_zone", "") or request.COOKIES.get("zone")
    return ZoneInfo(name) if name and name in known() else timezone.get_default_timezone()
