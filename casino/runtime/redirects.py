from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.middleware import common

View = Callable[[HttpRequest], HttpResponse]


class KeepTheMethod(HttpResponsePermanentRedirect):
    status_code = 308


class CommonMiddleware(common.CommonMiddleware):
    """After Django's 301, a POST that lacks its final slash would come back as a GET."""

    response_redirect_class = KeepTheMethod


def assume_https(get_response: View) -> View:
    """TLS ends at a proxy. One that does not say how it was reached must not start a loop."""

    def assuming(request: HttpRequest) -> HttpResponse:
        request.META.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        return get_response(request)

    return assuming
