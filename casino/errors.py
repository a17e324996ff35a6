"""Errors that no view caught: a page for people, and a problem document under /api/."""

from django.http import HttpRequest, HttpResponse
from django.views import defaults

from casino.api.problems import problem


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return problem("not_found", "There is nothing at this address. See /api/docs/.")
    return defaults.page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    if request.path.startswith("/api/"):
        return problem("server_error", "Something went wrong here. Try the same again.")
    return defaults.server_error(request)
