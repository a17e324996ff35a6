"""Server-sent events: an answer whose first event a view writes, and the web server the rest."""

from collections.abc import AsyncGenerator, Callable

import orjson
from django.http import HttpResponse

Events = AsyncGenerator[bytes, None]
RECONNECT = b"retry: 1000\n"
KEEP_ALIVE = b":\n\n"  # a comment, which browsers ignore


def event(data: object) -> bytes:
    return b"data: %b\n\n" % orjson.dumps(data)


class EventStream(HttpResponse):
    """`casino serve` keeps this answer open, and adds the events that `later` yields.

    Any other server sends just the first event, and its client then asks again.
    """

    def __init__(self, first: object, later: Callable[[], Events]) -> None:
        super().__init__(RECONNECT + event(first), "text/event-stream")
        self["X-Accel-Buffering"] = "no"  # or nginx would hold the events back
        self.later = later
