from django.conf import settings
from django.urls import include, path
from django.views.generic import RedirectView

from accounts.email_addresses import EmailView
from casino.api.schema import docs_view, schema_view
from casino.backoffice.first_operator_page import setup
from casino.runtime.views import healthz

urlpatterns = [
    path("", include("games.web.urls")),
    path("", include("casino.player.urls")),
    path("accounts/email/", EmailView.as_view()),
    path("accounts/", include("allauth.urls")),
    path("setup/", setup, name="setup"),
    path("admin/", include("casino.backoffice.urls")),
    path("api/v1/", include("games.web.api.urls")),
    path("api/schema/", schema_view, name="schema"),
    path("api/docs/", docs_view, name="api_docs"),
    path("healthz", healthz),
    path("favicon.ico", RedirectView.as_view(url=f"{settings.STATIC_URL}art/icon.svg")),
]

handler400 = "casino.runtime.views.bad_request"
handler404 = "casino.runtime.views.not_found"
handler429 = "accounts.rate_limits.too_many_tries"  # allauth looks for this name
handler500 = "casino.runtime.views.server_error"
