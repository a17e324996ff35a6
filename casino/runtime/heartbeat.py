"""The worker's heartbeat: the time of its last task. Beat sends one at least every 90 s."""

import time

from django.core.cache import cache

_KEY = "worker:last-task-at"
# The longest tasks, such as an hour of a very busy day's audit, take less than this.
STOPPED_AFTER_SECONDS = 180


def record(**signal_arguments: object) -> None:
    cache.set(_KEY, time.time(), timeout=None)


def seconds_since() -> int | None:
    at = cache.get(_KEY)
    return None if at is None else int(abs(time.time() - at))


def has_stopped() -> bool:
    seconds = seconds_since()
    return seconds is None or seconds > STOPPED_AFTER_SECONDS
