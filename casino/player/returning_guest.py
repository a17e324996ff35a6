"""What templates know of the guest who last played in a browser that is now signed out."""

from functools import cached_property

from django.http import HttpRequest

from accounts import guest_keys
from accounts.models import User
from casino.player.guest_page import next_page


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


def context(request: HttpRequest) -> dict[str, ReturningGuest]:
    # An error page may be drawn for a request that was stopped before it had a user.
    return {"returning": ReturningGuest(request)} if hasattr(request, "user") else {}
