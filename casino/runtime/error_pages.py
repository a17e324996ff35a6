"""Errors that no view caught: a page for people, and a problem document under /api/."""

import logging
import sys

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

from casino.api.problems import NOT_ANSWERING, problem
from casino.common.outages import is_outage

logger = logging.getLogger(__name__)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return problem("not_found", "There is nothing at this address. See /api/docs/.")
    return defaults.page_not_found(request, exception)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if is_outage(exception):
        return server_error(request)
    if is_unknown_host := isinstance(exception, DisallowedHost):
        host = request.META.get("HTTP_HOST", "")[:200]
        logger.warning("A request for %r was refused. If that is this site, set CASINO_URL.", host)
    # It is drawn without the request, whose host or body may be the very thing at fault.
    page = render_to_string("400.html", {"is_unknown_host": is_unknown_host})
    return HttpResponse(page, status=400)


def server_error(request: HttpRequest) -> HttpResponse:
    if is_outage(sys.exception()):
        if request.path.startswith("/api/"):
            return problem("unavailable", NOT_ANSWERING)
        return HttpResponse(render_to_string("503.html"), status=503, headers={"Retry-After": "2"})
    if request.path.startswith("/api/"):
        return problem("server_error", "Something went wrong here. Try the same again.")
    return defaults.server_error(request)
