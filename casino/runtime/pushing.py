"""Keep a stream of events open on the event loop, where it holds no thread and no connection."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from typing import Any

from core.event_streams import KEEP_ALIVE, EventStream

# A proxy drops a silent connection, nginx after a minute.
KEEP_ALIVE_SECONDS = 25
# A stream ends within about this long of its sign-in or its token.
ALLOWED_FOR_SECONDS = 60
IS_ENDLESS = "casino.is_endless"  # a key of the request's scope, for the web server as it stops


async def push(
    stream: EventStream,
    scope: Any,
    receive: Any,
    send: Any,
    is_still_allowed: Callable[[], Awaitable[bool]],
) -> None:
    """Send a stream's events until they end, its client goes, or it is no longer allowed."""

    async def write(body: bytes, more_body: bool = True) -> None:
        await send({"type": "http.response.body", "body": body, "more_body": more_body})

    async def write_events() -> None:
        async with aclosing(stream.later()) as events:
            async for each in events:
                await write(each)

    async def keep_alive() -> None:
        allowed_at = time.monotonic()
        while True:
            await asyncio.sleep(KEEP_ALIVE_SECONDS)
            if time.monotonic() - allowed_at > ALLOWED_FOR_SECONDS - KEEP_ALIVE_SECONDS:
                if not await is_still_allowed():
                    return
                allowed_at = time.monotonic()
            await write(KEEP_ALIVE)

    scope[IS_ENDLESS] = True
    await send({"type": "http.response.start", "status": 200, "headers": _headers(stream)})
    await write(stream.content)
    tasks = [*map(asyncio.ensure_future, (write_events(), keep_alive(), receive()))]
    try:
        (ended, *_), _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
    await write(b"", more_body=False)
    ended.result()  # which raises its error, if it had one


def _headers(stream: EventStream) -> list[tuple[bytes, bytes]]:
    headers = [pair for pair in stream.items() if pair[0].lower() != "content-length"]
    headers += [("Set-Cookie", cookie.OutputString()) for cookie in stream.cookies.values()]
    return [(name.encode("ascii"), value.encode("latin1")) for name, value in headers]
