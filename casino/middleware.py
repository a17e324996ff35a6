"""Middleware for redirects, the site's public address and the size of a request's body."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.http.request import split_domain_port
from django.middleware import common
from django.template.loader import render_to_string

from casino.api import problem
from core import network_addresses
from core.api import MAX_BODY_BYTES
from core.django_internals import set_base_url
from core.numbers import number

View = Callable[[HttpRequest], HttpResponse]

LOGO_FORM_PATH = "/admin/site/save/"
LARGE_FORM_PATHS = (LOGO_FORM_PATH, "/admin/invitations/mail/", "/admin/site/notices/")
MAX_FORM_BYTES = 64 * 1024


class RedirectKeepingTheMethod(HttpResponsePermanentRedirect):
    status_code = 308


class CommonMiddleware(common.CommonMiddleware):
    """Adds a missing final slash with a 308 redirect, which keeps the request's method.

    After Django's 301, a POST that lacks its final slash would come back as a GET.
    """

    response_redirect_class = RedirectKeepingTheMethod


def assume_https(get_response: View) -> View:
    """Treat a request as HTTPS unless the proxy says otherwise.

    TLS ends at a proxy, and one that does not say how it was reached must not cause a redirect
    loop.
    """

    def assuming(request: HttpRequest) -> HttpResponse:
        request.META.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        return get_response(request)

    return assuming


def use_the_public_url(get_response: View) -> View:
    """Make every absolute link start with CASINO_URL, in mail and in the API alike."""

    def with_public_links(request: HttpRequest) -> HttpResponse:
        set_base_url(request, settings.CASINO_URL)
        return get_response(request)

    return with_public_links


def follow_the_network(get_response: View) -> View:
    """Answer at an address that the machine has gained since the start, such as a hotspot's."""

    def following(request: HttpRequest) -> HttpResponse:
        host, _ = split_domain_port(request.META.get("HTTP_HOST", ""))
        if host not in settings.ALLOWED_HOSTS and host in dict(network_addresses.present()):
            settings.ALLOWED_HOSTS.append(host)
        return get_response(request)

    return following


def max_body_bytes(path: str) -> int:
    """Give the largest body that a request to this path may have."""
    if path.startswith("/api/"):
        return MAX_BODY_BYTES
    return int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE) if path in LARGE_FORM_PATHS else MAX_FORM_BYTES


def limit_body_size(get_response: View) -> View:
    """Refuse a body whose stated length is too large, before reading it or the database."""

    def limited(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or "0"
        if not length.isdecimal() or int(length) <= max_body_bytes(request.path):
            return get_response(request)
        if request.path.startswith("/api/"):
            return problem(
                "too_large", f"The body of a request may be {MAX_BODY_BYTES // 1024} KiB at most."
            )
        kib = max_body_bytes(request.path) // 1024
        context = {"has_a_logo": request.path == LOGO_FORM_PATH, "kib": number(kib)}
        return HttpResponse(render_to_string("413.html", context), status=413)

    return limited
