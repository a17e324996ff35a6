"""Refusing a body whose stated length is too large, before reading it or the database."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from casino.api.json_only import MAX_BODY_BYTES
from casino.api.problems import problem
from casino.runtime.redirects import View

LOGO_FORM, MOST_WITH_A_LOGO = "/admin/site/save/", 1024 * 1024


def most_bytes(path: str) -> int:
    """Give the largest body that a request to this path may have."""
    if path.startswith("/api/"):
        return MAX_BODY_BYTES
    return MOST_WITH_A_LOGO if path == LOGO_FORM else int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


def middleware(get_response: View) -> View:
    def limited(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or "0"
        if not length.isdecimal() or int(length) <= most_bytes(request.path):
            return get_response(request)
        if request.path.startswith("/api/"):
            return problem(
                "too_large", f"The body of a request may be {MAX_BODY_BYTES // 1024} KiB at most."
            )
        return HttpResponse(
            render_to_string("413.html", {"has_a_logo": request.path == LOGO_FORM}), status=413
        )

    return limited
