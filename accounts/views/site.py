"""The site's About page, its logo, and the manifest for a phone's home screen."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from accounts.context_processors import ICON_PIXELS, Site
from accounts.services.branding import logo_of_size

NIGHT = "#0b0f22"


@require_safe
@never_cache
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/about.html")


@require_safe
def logo(request: HttpRequest, digest: str, pixels: int) -> HttpResponse:
    """Serve the logo. An old digest gets the new one, so that a mail already sent still has one."""
    if pixels not in ICON_PIXELS or not (png := logo_of_size(pixels)):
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
