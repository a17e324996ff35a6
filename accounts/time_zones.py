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
    """The one they chose, or else their device's, which the pages put in a cookie."""
    name = getattr(request.user, "time_zone", "") or request.COOKIES.get("zone")
    return ZoneInfo(name) if name and name in known() else timezone.get_default_timezone()
