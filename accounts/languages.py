"""Which language a request is answered in, and which a player's mail is written in.

A visitor's choice is kept in a cookie, and a player's on their account. Each page copies the
account's choice to the cookie, so the API and the error pages follow it at no cost.
"""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.text import capfirst

from accounts import cookies
from accounts.models import User

COOKIE = "language"
_COPIED = ".account"  # ends a cookie that is the copy of an account's choice


def offered() -> dict[str, str]:
    """Give the code of each language, and its name in that language."""
    return {code: _own_name(code) for code, _ in settings.LANGUAGES}


def _own_name(code: str) -> str:
    try:
        return str(capfirst(translation.get_language_info(code)["name_local"]))
    except KeyError:  # an operator may add a language that Django does not know
        return code


def _if_offered(code: str) -> str:
    return code if code in dict(settings.LANGUAGES) else ""


def _cookie(request: HttpRequest) -> str:
    return request.COOKIES.get(cookies.cookie_name(COOKIE), "")


def chosen_in(request: HttpRequest) -> str:
    """Give the language that this browser is set to. It is empty if none was chosen."""
    return _if_offered(_cookie(request).removesuffix(_COPIED))


def chosen_by_a_visitor(request: HttpRequest) -> str:
    """Give a choice that was made while signed out, and not one that an account left behind."""
    return _if_offered(_cookie(request))


def choose_in(request: HttpRequest, code: str) -> None:
    """Set this browser's language, or with "" none. The middleware then sends the cookie."""
    is_copied = code and request.user.is_authenticated
    request.COOKIES[cookies.cookie_name(COOKIE)] = code + _COPIED if is_copied else code


def of_the_browser(request: HttpRequest) -> str:
    return chosen_in(request) or translation.get_language_from_request(request)


def of_mail(request: HttpRequest, player: User | None) -> str:
    """Give the player's choice. Without one, give their browser's language, never an operator's."""
    if player and (chosen := _if_offered(player.language)):
        return chosen
    if player and _is_for_operators(request):
        return _if_offered(player.browser_language) or str(settings.LANGUAGE_CODE)
    return of_the_browser(request)


def _is_for_operators(request: HttpRequest) -> bool:
    return request.path.startswith(("/admin/", "/setup/"))


def _of_the_answer(request: HttpRequest) -> str:
    return str(settings.LANGUAGE_CODE) if _is_for_operators(request) else of_the_browser(request)


class LanguageMiddleware:
    """Django's LocaleMiddleware knows neither of accounts nor of a cookie that is one site's."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        sent = _cookie(request)
        with translation.override(_of_the_answer(request)):
            response = self.get_response(request)
            response.setdefault("Content-Language", str(translation.get_language()))
        patch_vary_headers(response, ["Accept-Language"])
        if _cookie(request) != sent:
            cookies.put(response, COOKIE, _cookie(request))
        return response

    def process_view(self, request: HttpRequest, *_view: Any) -> None:
        is_a_page = request.path.endswith("/") and not request.path.startswith("/api/")
        if is_a_page and isinstance(request.user, User):
            choose_in(request, _if_offered(request.user.language))
            translation.activate(_of_the_answer(request))
