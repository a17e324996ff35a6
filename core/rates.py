"""A limit on how often each player may ask, counted in memory so that it costs no round trip."""

import threading
import time
from collections import Counter


class RateCounter:
    """Counts requests in windows of time. Each process has its own counts."""

    def __init__(self) -> None:
        self._lock, self._counts, self._resets_at = threading.Lock(), Counter[object](), 0.0

    def allows(self, who: object, allowed: int, seconds: int) -> bool:
        with self._lock:
            if (now := time.monotonic()) >= self._resets_at:
                self._counts.clear()
                self._resets_at = now + seconds
            self._counts[who] += 1
            return self._counts[who] <= allowed

    def seconds_to_wait(self) -> float:
        return max(1, self._resets_at - time.monotonic())
