"""Small answers that several views give: shared for a second, not ready, or wrongly addressed."""

import logging

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext, gettext_noop

logger = logging.getLogger(__name__)
SHARED_FOR_A_SECOND = "public, max-age=0, s-maxage=1"
WAIT_SECONDS = 3


def try_again_soon(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Have the browser ask for this page again in a few seconds."""
    # The address is spelled out, or a browser whose address has a fragment would only scroll to it.
    response["Refresh"] = f"{WAIT_SECONDS}; url={request.get_full_path()}"
    return response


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
