"""Decide when a request may have one of a web process's threads, so that no page slows the games.

Play goes straight to a thread. Every other view has a lane, in which its requests wait on the event
loop and go one at a time. So a crowd at one address holds up neither a bet nor any other address.
A shared table's steps cost more than a bet, so they have one lane together, which no page holds up.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext

from django.urls import Resolver404, resolve

THREADS, THREADS_FOR_PAGES = 4, 3
# Python's threads share one lock, so processor time that a view takes is taken from the bets.
# While hands are being played, a view rests for a multiple of what a request uses past a free
# share. A few costly requests in a row are let through before any has to wait.
FREE_SECONDS, REST, GRACE_SECONDS = 0.05, 4, 1.5
PLAY_LASTS_SECONDS = 30


class Lane:
    def __init__(self) -> None:
        self.lock = asyncio.Lock()
        self.rests_until = 0.0


class Lanes:
    """The lanes of one process. Only the event loop uses this, so it needs no lock."""

    def __init__(self) -> None:
        self._lanes: defaultdict[object, Lane] = defaultdict(Lane)
        self._threads_for_pages = asyncio.Semaphore(THREADS_FOR_PAGES)
        self._of_tables = Lane()
        self._play_ends_at = 0.0

    def lane_for(self, path: str) -> Lane | None:
        """Give the lane of the view at a path, or None for a bet. Static files share one."""
        try:
            view = resolve(path).func
        except Resolver404:
            return self._lanes[None]
        view = getattr(view, "view_class", view)
        if getattr(view, "is_play", False):
            self._play_ends_at = time.monotonic() + PLAY_LASTS_SECONDS
            return self._of_tables if getattr(view, "is_at_a_table", False) else None
        return self._lanes[view]

    @asynccontextmanager
    async def turn(self, lane: Lane) -> AsyncIterator[None]:
        async with lane.lock:
            while (seconds := lane.rests_until - time.monotonic()) > 0:
                await asyncio.sleep(seconds)
            async with nullcontext() if lane is self._of_tables else self._threads_for_pages:
                yield

    def charge(self, lane: Lane, processor_seconds: float) -> None:
        now = time.monotonic()
        if now < self._play_ends_at and processor_seconds > FREE_SECONDS:
            owed_from = max(lane.rests_until, now - GRACE_SECONDS)
            lane.rests_until = owed_from + REST * (processor_seconds - FREE_SECONDS)
