"""A body that is too large is refused by its header, before it is read or the database asked."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from casino.api.guards import MAX_BODY_BYTES
from casino.api.problems import problem
from casino.runtime.redirects import View


def middleware(get_response: View) -> View:
    def limited(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or "0"
        size = int(length) if length.isdecimal() else 0
        if size > MAX_BODY_BYTES and request.path.startswith("/api/"):
            return problem("too_large", "The body of a request may be 16 KiB at most.")
        if size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return HttpResponse(render_to_string("413.html"), status=413)
        return get_response(request)

    return limited
