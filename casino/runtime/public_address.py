"""The site's address, which a proxy may take out of the request, or a new network may change."""

from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import redirect, render
from django.urls import reverse

from casino.common import network_addresses
from casino.common.wrong_origin import explain_a_wrong_origin
from casino.runtime.redirects import View


def middleware(get_response: View) -> View:
    """Make every absolute link start with CASINO_URL, in mail and in the API alike."""

    def with_public_links(request: HttpRequest) -> HttpResponse:
        # Otherwise `build_absolute_uri` would work this out from the Host header.
        request._current_scheme_host = settings.CASINO_URL  # type: ignore[attr-defined]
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


def csrf_failure_page(request: HttpRequest, reason: str = "") -> HttpResponse:
    if request.path == reverse("guest") and request.user.is_authenticated:
        # "Play now" was pressed in a tab that was open before they signed in. Nothing is changed.
        return redirect(f"{request.path}?{urlencode({'next': request.POST.get('next', '/')})}")
    context = {"wrong_origin": explain_a_wrong_origin(request, reason)}
    return render(request, "403_csrf.html", context, status=403)
