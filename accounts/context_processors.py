"""What every template knows: the site's name and icons, and any returning guest."""

from functools import cached_property
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse

from accounts import club, guest_keys, starting_money
from accounts.access import next_page
from accounts.models import Branding, StartingMoney, User

ICON_PIXELS = (64, 180, 192, 512)


class Site:
    """What templates know as `casino`. It asks the database only for what a page uses."""

    version = settings.CASINO_VERSION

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
        return self.branding.takes_guests


def site(request: HttpRequest) -> dict[str, Any]:
    casino = Site()
    return {
        "casino": casino,
        "site_url": lambda: request.build_absolute_uri("/").rstrip("/"),
        "sees_the_club": lambda: (
            hasattr(request, "user") and club.is_open_to(request.user, casino.branding)
        ),
    }


class ReturningGuest:
    def __init__(self, request: HttpRequest) -> None:
        self._request = request

    @cached_property
    def guest(self) -> User | None:
        is_signed_in = self._request.user.is_authenticated
        return None if is_signed_in else guest_keys.waiting_guest(self._request)

    @cached_property
    def fate(self) -> guest_keys.Fate | None:
        is_known = self._request.user.is_authenticated or self.guest
        return None if is_known else guest_keys.fate(self._request)

    @property
    def going_to(self) -> str:
        """Give the page to go on to: this one, unless it is only a step on the way."""
        is_a_step = self._request.path.startswith(("/accounts/", "/guest/"))
        return next_page(self._request) if is_a_step else self._request.get_full_path()


def returning_guest(request: HttpRequest) -> dict[str, ReturningGuest]:
    # An error page may be drawn for a request that was stopped before it had a user.
    return {"returning": ReturningGuest(request)} if hasattr(request, "user") else {}
