"""Middleware that keeps the redirects for a final slash and for HTTPS from going wrong."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.middleware import common

View = Callable[[HttpRequest], HttpResponse]


class KeepTheMethod(HttpResponsePermanentRedirect):
    status_code = 308


class CommonMiddleware(common.CommonMiddleware):
    """Adds a missing final slash with a 308 redirect, which keeps the request's method.

    After Django's 301, a POST that lacks its final slash would come back as a GET.
    """

    response_redirect_class = KeepTheMethod


def assume_https(get_response: View) -> View:
    """Treat a request as HTTPS unless the proxy says otherwise.

    TLS ends at a proxy, and one that does not say how it was reached must not cause a redirect
    loop.
    """

    def assuming(request: HttpRequest) -> HttpResponse:
        request.META.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        return get_response(request)

    return assuming
