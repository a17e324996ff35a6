"""Every address of the site.

An app's `urls.py` may have three lists: `urlpatterns` for its pages, `api_patterns` for what goes
under /api/v1/, and `backoffice_patterns` for what goes under /admin/.
"""

from importlib import import_module

from django.conf import settings
from django.urls import URLPattern, include, path
from django.views.generic import RedirectView
from drf_spectacular.views import SpectacularSwaggerSplitView

from casino.views import SchemaView, healthz
from core import script_catalogue

_MODULES = [
    "games.urls",
    "games.audit.urls",
    "games.club.urls",
    "games.coach.urls",
    "games.jackpot.urls",
    "games.monthly.urls",
    "games.my_machines.urls",
    "games.payouts.urls",
    "games.questions.urls",
    "games.sharing.urls",
    "games.tables.urls",
    "games.tournaments.urls",
    "accounts.urls",
    "casino.backoffice.urls",
]


def _of_every_app(name: str) -> list[URLPattern]:
    return [each for module in _MODULES for each in getattr(import_module(module), name, [])]


_api_docs = SpectacularSwaggerSplitView.as_view(template_name="api_docs.html")

urlpatterns = [
    path("api/v1/", include(_of_every_app("api_patterns"))),
    path("admin/", include((_of_every_app("backoffice_patterns"), "backoffice"))),
    *_of_every_app("urlpatterns"),
    path("api/schema/", SchemaView.as_view(), name="schema"),
    path("api/docs/", _api_docs, name="api_docs"),
    path("i18n/<slug:language>.<slug:digest>.js", script_catalogue.serve, name="script_catalogue"),
    path("healthz", healthz),
    path("favicon.ico", RedirectView.as_view(url=f"{settings.STATIC_URL}art/icon.svg")),
]

handler400 = "casino.views.bad_request"
handler404 = "casino.views.not_found"
handler429 = "accounts.rate_limits.too_many_tries"  # allauth looks for this name
handler500 = "casino.views.server_error"
