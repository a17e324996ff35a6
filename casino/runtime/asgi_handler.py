"""An ASGI handler that runs Django on a few threads, none of which ever waits for a client.

The event loop reads a request whole before a thread sees it, and writes the answer after the
thread is free again. Django's own ASGI handler would start a thread, and so a database
connection, for each request, and would hold a whole download in memory.
"""

import asyncio
import io
import time
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar

from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers import asgi
from django.http import (
    FileResponse,
    HttpRequest,
    HttpResponseBase,
    StreamingHttpResponse,
    parse_cookie,
)

from accounts import languages
from casino.middleware import max_body_bytes
from casino.runtime.lanes import THREADS, Lane, Lanes
from casino.runtime.pushing import push
from core.event_streams import EventStream
from core.http import SHARED_FOR_A_SECOND

T = TypeVar("T")

A_WAIT_SECONDS = 0.05  # after which a request's client may have given up
MAX_CACHED_RESPONSES = 32


class Handler(asgi.ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="request")
        self._lanes = Lanes()
        self._cache = ResponseCache()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await _read_body(scope, receive)
        except RequestAborted:
            return
        if kept := self._cache.find(scope):
            await self.send_response(kept, send)
            return
        if lane := self._lanes.lane_for(scope["path"]):
            await self._answer_in_turn(lane, scope, body, receive, send)
        else:
            await self.send_response(await self._on_a_thread(self._respond, scope, body), send)

    async def _answer_in_turn(
        self, lane: Lane, scope: Any, body: bytes, receive: Any, send: Any
    ) -> None:
        arrived_at = time.monotonic()
        async with self._lanes.turn(lane):
            asked_at = time.monotonic()
            if asked_at - arrived_at > A_WAIT_SECONDS and await _has_hung_up(receive):
                return
            # Hashing a password takes long, but lets Python's other threads run meanwhile.
            may_hash = scope["method"] == "POST" and scope["path"].startswith("/accounts/")
            run = self._on_a_thread if may_hash else partial(self._charged_to, lane)
            if (response := self._cache.begun_since(scope, arrived_at)) is None:
                response = await run(self._respond, scope, body)
                self._cache.keep(scope, response, asked_at)
        if isinstance(response, StreamingHttpResponse):
            await self._stream(response, scope, lane, receive, send)
        elif isinstance(response, EventStream) and scope["method"] == "GET":
            await push(response, scope, receive, send, partial(self._would_stream, lane, scope))
        else:
            await self.send_response(response, send)

    async def _would_stream(self, lane: Lane, scope: Any) -> bool:
        """Make a stream's request again, to see whether it would still be granted."""
        async with self._lanes.turn(lane):
            return isinstance(await self._on_a_thread(self._respond, scope, b""), EventStream)

    async def _on_a_thread(self, work: Callable[..., T], *arguments: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work, *arguments)

    async def _charged_to(self, lane: Lane, work: Callable[..., T], *arguments: object) -> T:
        def timed() -> tuple[T, float]:
            started = time.thread_time()
            return work(*arguments), time.thread_time() - started

        result, processor_seconds = await self._on_a_thread(timed)
        self._lanes.charge(lane, processor_seconds)
        return result

    def _respond(self, scope: Any, body: bytes) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, io.BytesIO(body))
        response: HttpResponseBase = self.get_response(request) if request else refusal  # type: ignore[assignment]
        if isinstance(response, FileResponse):
            response.block_size = self.chunk_size
        if not response.streaming:
            # Close it on this thread, because closing also tidies the thread's database connection.
            response.close()
        return response

    async def _stream(self, response: Any, scope: Any, lane: Lane, receive: Any, send: Any) -> None:
        """Stream a response, making each part only once the client has taken the one before."""
        parts: Iterator[bytes] = iter(() if scope["method"] == "HEAD" else response)

        async def next_part() -> bytes | None:
            async with self._lanes.turn(lane):
                if await _has_hung_up(receive):
                    return None
                return await self._charged_to(lane, next, parts, None)

        async def as_they_are_taken() -> AsyncIterator[bytes]:
            while (part := await next_part()) is not None:
                yield part

        response.streaming_content = as_they_are_taken()
        try:
            await self.send_response(response, send)
        finally:
            await self._on_a_thread(response.close)


async def _has_hung_up(receive: Any) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(0):
            return bool((await receive())["type"] == "http.disconnect")
    return False


async def _read_body(scope: Any, receive: Any) -> bytes:
    """Read a request's body, or only as much of it as shows that it is too large.

    A chunked request is given a Content-Length header.
    """
    limit = max_body_bytes(scope["path"])
    stated = dict(scope["headers"]).get(b"content-length")
    if stated and int(stated) > limit:
        return b""
    body, has_more = b"", True
    while has_more and len(body) <= limit:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise RequestAborted
        body, has_more = body + message["body"], message["more_body"]
    if body and not stated:
        scope["headers"].append((b"content-length", b"%d" % len(body)))
    return body


class Kept(NamedTuple):
    response: HttpResponseBase
    begun_at: float
    until: float


class ResponseCache:
    """Caches a response that may be shared for a second, as a caching proxy would.

    A room full of phones asks for the same standings, and Django makes them once a second for
    each language. Only the event loop uses this, so it needs no lock.
    """

    def __init__(self) -> None:
        self._kept: dict[tuple[Any, ...], dict[str, Kept]] = {}

    def find(self, scope: Any) -> HttpResponseBase | None:
        """Give a cached response. One request renews an expired one, while others still get it."""
        if not (found := self._in_its_language(scope)):
            return None
        if (now := time.monotonic()) < found.until:
            return found.response
        if now < found.until + 1:
            self._kept[_key(scope)][_language(scope)] = found._replace(until=now + 1)
        return None

    def begun_since(self, scope: Any, arrived_at: float) -> HttpResponseBase | None:
        """Give a response that was made for another request while this one waited its turn."""
        found = self._in_its_language(scope)
        return found.response if found and found.begun_at >= arrived_at else None

    def keep(self, scope: Any, response: HttpResponseBase, asked_at: float) -> None:
        by_language = self._kept.pop(_key(scope), {})
        if response.get("Cache-Control") == SHARED_FOR_A_SECOND and not response.cookies:
            if len(self._kept) >= MAX_CACHED_RESPONSES:
                self._kept.clear()
            language = response.get("Content-Language", settings.LANGUAGE_CODE)
            by_language[language] = Kept(response, asked_at, asked_at + 1)
            self._kept[_key(scope)] = by_language

    def _in_its_language(self, scope: Any) -> Kept | None:
        by_language = self._kept.get(_key(scope))
        return by_language.get(_language(scope)) if by_language else None


def _key(scope: Any) -> tuple[Any, ...]:
    return scope["method"], scope["path"], dict(scope["headers"]).get(b"host")


def _language(scope: Any) -> str:
    headers, request = dict(scope["headers"]), HttpRequest()
    request.COOKIES = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get(b"accept-language", b"").decode("latin-1")
    return languages.of_the_browser(request)
