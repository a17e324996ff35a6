"""The site's name and icons: for templates, for the logo's address and for a home screen."""

from functools import cached_property
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts import branding, starting_money
from accounts.models import Branding, StartingMoney

ICON_PIXELS = (64, 180, 192, 512)
NIGHT = "#0b0f22"


class Site:
    """What templates know as `casino`. It asks the database only for what a page uses."""

    @cached_property
    def branding(self) -> Branding:
        return Branding.current()

    @cached_property
    def amounts(self) -> StartingMoney:
        return starting_money.in_force()

    @cached_property
    def icons(self) -> dict[int, str]:
        """Give the address of the icon of each size: the operator's logo, or else our own."""
        if digest := self.branding.logo_digest:
            return {size: reverse("logo", args=[digest, size]) for size in ICON_PIXELS}
        return {size: static(f"art/icon-{size}.png") for size in ICON_PIXELS}

    @property
    def takes_guests(self) -> bool:
        return bool(settings.CASINO_GUESTS)


def context(request: HttpRequest) -> dict[str, Any]:
    return {"casino": Site(), "site_url": lambda: request.build_absolute_uri("/").rstrip("/")}


@require_safe
def logo(request: HttpRequest, digest: str, pixels: int) -> HttpResponse:
    """Serve the logo. An old digest gets the new one, so that a mail already sent still has one."""
    if pixels not in ICON_PIXELS or not (png := branding.logo_of_size(pixels)):
        raise Http404
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    return HttpResponse(png, "image/png", headers=headers)


@require_safe
@cache_control(no_cache=True)
def manifest(request: HttpRequest) -> JsonResponse:
    site = Site()
    icons = [
        {"src": site.icons[size], "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ]
    fields = {
        "name": site.branding.name,
        "short_name": site.branding.name,
        "start_url": "/",
        "display": "standalone",
        "background_color": NIGHT,
        "theme_color": NIGHT,
        "icons": icons,
    }
    return JsonResponse(fields, content_type="application/manifest+json")
