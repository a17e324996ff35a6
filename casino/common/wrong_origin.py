"""Telling the operator that players reach the site at an address that it does not know."""

import logging

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_noop

logger = logging.getLogger(__name__)


def explain_a_wrong_origin(request: HttpRequest, reason: str) -> str | None:
    """Log and return advice on CASINO_URL, if Django refused this request for its origin."""
    if not reason.endswith("does not match any trusted origins."):
        return None
    origin = request.headers.get("Origin") or "/".join(request.headers["Referer"].split("/")[:3])
    explanation = gettext_noop(
        "This was sent from %(origin)s, but the site knows itself as %(url)s. "
        "If players open it at the first address, its operator must set CASINO_URL to that."
    )
    addresses = {"origin": origin[:200], "url": settings.CASINO_URL}
    logger.warning(explanation, addresses, extra={"request": request})  # logs stay in English
    return gettext(explanation) % addresses
