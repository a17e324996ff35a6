"""Cookies that last, and that are this site's alone.

Browsers keep no cookies apart by port, so two sites on one computer would write over each other's.
"""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase

LASTS = timedelta(days=5 * 366)  # though some browsers keep none for more than 400 days


def name(purpose: str) -> str:
    return f"casino-{settings.CASINO_MARK}-{purpose}"


def put(response: HttpResponseBase, purpose: str, value: str) -> None:
    is_https = settings.SESSION_COOKIE_SECURE
    response.set_cookie(name(purpose), value, LASTS, secure=is_https, httponly=True, samesite="Lax")


def is_time_to_renew(request: HttpRequest) -> bool:
    """Say whether to send an unchanged cookie again: each page does so, and no bet."""
    return not request.path.startswith("/api/")
