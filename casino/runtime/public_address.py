"""The site's public address, which a proxy in front may have taken out of the request."""

import logging

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from casino.runtime.redirects import View

logger = logging.getLogger(__name__)


def middleware(get_response: View) -> View:
    """With CASINO_URL set, every absolute link starts with it, in mail and in the API alike."""

    def with_public_links(request: HttpRequest) -> HttpResponse:
        # What `build_absolute_uri` would otherwise work out from the Host header.
        request._current_scheme_host = settings.CASINO_URL  # type: ignore[attr-defined]
        return get_response(request)

    return with_public_links


def explain_a_wrong_origin(request: HttpRequest, reason: str) -> str | None:
    """Log and give the cure, if Django refused this request for the address it was sent from."""
    if not reason.endswith("does not match any trusted origins."):
        return None
    origin = request.headers.get("Origin") or "/".join(request.headers["Referer"].split("/")[:3])
    explanation = (
        f"This was sent from {origin[:200]}, but the site knows itself as {settings.CASINO_URL}. "
        "If players open it at the first address, its operator must set CASINO_URL to that."
    )
    logger.warning("%s", explanation, extra={"request": request})
    return explanation


def refuse_a_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    context = {"wrong_origin": explain_a_wrong_origin(request, reason)}
    return render(request, "403_csrf.html", context, status=403)
