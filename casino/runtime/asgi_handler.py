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
from contextlib import nullcontext
from typing import Any, TypeVar

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers import asgi
from django.http import FileResponse, HttpResponseBase, StreamingHttpResponse

from casino.middleware import max_body_bytes
from core.http import SHARED_FOR_A_SECOND

T = TypeVar("T")

THREADS = 4
# Hashing a password is slow on purpose, so a room that signs up at once gets only this many
# threads.
THREADS_FOR_PASSWORDS = 2
# While others are being served, downloads rest this many times as long as they worked.
DOWNLOAD_REST = 3
MAX_CACHED_RESPONSES = 32


class Handler(asgi.ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="request")
        self._password_turn = asyncio.Semaphore(THREADS_FOR_PASSWORDS)
        self._download_turn = asyncio.Lock()
        self._requests_seen = 0
        self._cache = ResponseCache()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await _read_body(scope, receive)
        except RequestAborted:
            return
        if kept := self._cache.find(scope):
            await self.send_response(kept, send)
            return
        self._requests_seen += 1
        asked_at = time.monotonic()
        may_hash = scope["method"] == "POST" and scope["path"].startswith("/accounts/")
        async with self._password_turn if may_hash else nullcontext():
            response = await self._on_a_thread(self._respond, scope, body)
        self._cache.keep(scope, response, asked_at)
        if isinstance(response, StreamingHttpResponse):
            await self._stream(response, scope, receive, send)
        else:
            await self.send_response(response, send)

    async def _on_a_thread(self, work: Callable[..., T], *arguments: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work, *arguments)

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

    async def _stream(self, response: Any, scope: Any, receive: Any, send: Any) -> None:
        """Stream a response, making each part only once the client has taken the one before."""
        parts: Iterator[bytes] = iter(() if scope["method"] == "HEAD" else response)
        is_a_file = isinstance(response, FileResponse)
        next_part = self._next_part if is_a_file else self._next_export_part
        hung_up = asyncio.create_task(receive())

        async def as_they_are_taken() -> AsyncIterator[bytes]:
            while not hung_up.done() and (part := await next_part(parts)) is not None:
                yield part

        response.streaming_content = as_they_are_taken()
        try:
            await self.send_response(response, send)
        finally:
            hung_up.cancel()
            await self._on_a_thread(response.close)

    async def _next_part(self, parts: Iterator[bytes]) -> bytes | None:
        return await self._on_a_thread(next, parts, None)

    async def _next_export_part(self, parts: Iterator[bytes]) -> bytes | None:
        """Make the next part of an export.

        Exports keep Python busy, so they take turns on one thread and give way to play.
        """
        async with self._download_turn:
            started, requests_before = time.monotonic(), self._requests_seen
            part = await self._next_part(parts)
            if self._requests_seen != requests_before:
                await asyncio.sleep(min(1, DOWNLOAD_REST * (time.monotonic() - started)))
        return part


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


class ResponseCache:
    """Caches a response that may be shared for a second, as a caching proxy would.

    A room full of phones asks for the same standings, and Django makes them once a second.
    Only the event loop uses this, so it needs no lock.
    """

    def __init__(self) -> None:
        self._kept: dict[tuple[Any, ...], tuple[float, HttpResponseBase]] = {}

    def find(self, scope: Any) -> HttpResponseBase | None:
        """Give a cached response. One request renews an expired one, while others still get it."""
        key = _key(scope)
        if not (found := self._kept.get(key)):
            return None
        (until, response), now = found, time.monotonic()
        if now < until:
            return response
        if now < until + 1:
            self._kept[key] = now + 1, response
        return None

    def keep(self, scope: Any, response: HttpResponseBase, asked_at: float) -> None:
        self._kept.pop(_key(scope), None)
        if response.get("Cache-Control") == SHARED_FOR_A_SECOND and not response.cookies:
            if len(self._kept) >= MAX_CACHED_RESPONSES:
                self._kept.clear()
            self._kept[_key(scope)] = asked_at + 1, response


def _key(scope: Any) -> tuple[Any, ...]:
    return scope["method"], scope["path"], dict(scope["headers"]).get(b"host")
