"""The limit on how many API requests one player or visitor may send."""

import threading
import time

from django.conf import settings
from rest_framework import throttling
from rest_framework.request import Request


class PlayerThrottle(throttling.BaseThrottle):
    """Limits the requests of each player, or of each visitor's IP address.

    The counts are kept in memory, so they cost a bet no round trip.
    """

    _lock = threading.Lock()
    _counts: dict[object, int] = {}
    _resets_at = 0.0

    def allow_request(self, request: Request, view: object) -> bool:
        if settings.CASINO_API_RATE is None:
            return True
        allowed, seconds = settings.CASINO_API_RATE
        with self._lock:
            if (now := time.monotonic()) >= self._resets_at:
                self._counts.clear()
                PlayerThrottle._resets_at = now + seconds
            who = request.user.pk or self.get_ident(request)
            count = self._counts[who] = self._counts.get(who, 0) + 1
        return bool(count <= allowed)

    def wait(self) -> float:
        return max(1, self._resets_at - time.monotonic())
