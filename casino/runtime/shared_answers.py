"""Keep an answer that says it may be shared for a second, as a caching proxy in front would.

A room full of phones asks for the same standings, and this way Django works on them once a second.
"""

import time
from typing import Any

from django.http import HttpResponseBase

from casino.common.cache_headers import SHARED_FOR_A_SECOND

_MOST_KEPT = 32


class SharedAnswers:
    """Only the event loop uses this, so it needs no lock."""

    def __init__(self) -> None:
        self._kept: dict[tuple[Any, ...], tuple[float, HttpResponseBase]] = {}

    def find(self, scope: Any) -> HttpResponseBase | None:
        """Give a kept answer. The first to ask after its second renews it, and no other waits."""
        if not self._kept or not (found := self._kept.get(key := _key(scope))):
            return None
        (until, response), now = found, time.monotonic()
        if now < until:
            return response
        if now < until + 1:
            self._kept[key] = now + 1, response
        return None

    def keep(self, scope: Any, response: HttpResponseBase, asked_at: float) -> None:
        if self._kept:
            self._kept.pop(_key(scope), None)
        if response.get("Cache-Control") == SHARED_FOR_A_SECOND and not response.cookies:
            if len(self._kept) >= _MOST_KEPT:
                self._kept.clear()
            self._kept[_key(scope)] = asked_at + 1, response


def _key(scope: Any) -> tuple[Any, ...]:
    return scope["method"], scope["path"], dict(scope["headers"]).get(b"host")
