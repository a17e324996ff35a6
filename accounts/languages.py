"""Which language a request is answered in, and which a player's mail is written in.

A choice is kept in a cookie, and on the account of whoever is signed in. Each page copies the
account's choice to the cookie, so the API and the error pages follow it at no cost.
"""

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation

from accounts import cookies

COOKIE = "language"


def if_offered(code: str) -> str:
    """Give `code`, or nothing if the site has no such language."""
    return code if code in dict(settings.LANGUAGES) else ""


def chosen_in(request: HttpRequest) -> str:
    return if_offered(request.COOKIES.get(cookies.cookie_name(COOKIE), ""))


def is_for_operators(request: HttpRequest) -> bool:
    return request.path.startswith(("/admin/", "/setup/"))


def of_the_request(request: HttpRequest) -> str:
    if is_for_operators(request):
        return str(settings.LANGUAGE_CODE)
    return chosen_in(request) or translation.get_language_from_request(request)
