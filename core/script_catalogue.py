"""Django's JavaScript catalogue, at an address that lets a browser keep it for good."""

import hashlib
from functools import cache

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog


@cache
def _script(language: str) -> bytes:
    # Naming a package leaves out the messages of Django's admin. Ours are in LOCALE_PATHS.
    with translation.override(language):
        return JavaScriptCatalog(packages=["core"]).get(HttpRequest()).content


@cache
def address(language: str) -> str:
    digest = hashlib.sha256(_script(language)).hexdigest()[:12]
    return reverse("script_catalogue", args=[language, digest])


@require_safe
@gzip_page
def serve(request: HttpRequest, language: str, digest: str) -> HttpResponse:
    """Serve one language. During an upgrade a digest may differ, and is answered but not kept."""
    if language not in dict(settings.LANGUAGES):
        raise Http404
    is_current = request.path == address(language)
    headers = {"Cache-Control": "public, max-age=31536000, immutable" if is_current else "no-cache"}
    return HttpResponse(_script(language), "text/javascript; charset=utf-8", headers=headers)
