"""The web server: Uvicorn, made to drop clients that stall.

This module holds all that the site needs from Uvicorn's private parts, so Uvicorn's minor version
is pinned.
"""

import asyncio
import socket
import sys
from contextlib import suppress
from typing import Any

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from casino.runtime.pushing import IS_ENDLESS

# A client has this long to send a whole request, and again to take each part of the answer.
PATIENCE_SECONDS = 30
MAX_HEADER_BYTES = 128 * 1024
# Left to itself, the system would take megabytes of an export for a client that reads none of it.
SEND_BUFFER_BYTES = 128 * 1024
# macOS calls its limit on open files unlimited, but may refuse any higher than this.
MACOS_OPEN_FILES = 10_240


class ImpatientProtocol(H11Protocol):
    """An HTTP protocol that drops a client who is slow to send a request or take an answer.

    Uvicorn itself times only the silence between two requests. This builds on h11, because the
    faster httptools loses the body of a request that offers an upgrade to HTTP/2.
    """

    _request_deadline: asyncio.TimerHandle | None = None
    _answer_deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        connection = transport.get_extra_info("socket")
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
        transport.set_write_buffer_limits(0)  # so that any unsent byte pauses writing
        self._time_the_request()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        _cancel(self._request_deadline)
        _cancel(self._answer_deadline)

    def handle_events(self) -> None:
        super().handle_events()
        if not self._is_the_clients_turn:
            _cancel(self._request_deadline)

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._time_the_request()

    def shutdown(self) -> None:
        """Drop a stream of events at once, as the server would wait in vain for its end."""
        if self.cycle and IS_ENDLESS in self.cycle.scope:
            self.transport.abort()
        else:
            super().shutdown()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._answer_deadline = self._drop_later()

    def resume_writing(self) -> None:
        super().resume_writing()
        _cancel(self._answer_deadline)

    @property
    def _is_the_clients_turn(self) -> bool:
        return not self.cycle or self.cycle.response_complete or self.cycle.more_body

    def _time_the_request(self) -> None:
        _cancel(self._request_deadline)
        if self._is_the_clients_turn:
            self._request_deadline = self._drop_later()

    def _drop_later(self) -> asyncio.TimerHandle:
        return self.loop.call_later(PATIENCE_SECONDS, self.transport.abort)


def _cancel(deadline: asyncio.TimerHandle | None) -> None:
    if deadline:
        deadline.cancel()


def _allow_many_connections() -> None:
    """Raise the limit on open files as far as the system allows.

    Each client is an open file, and many systems start a process with room for 1,024.
    """
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (most, MACOS_OPEN_FILES):
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
                return


def shared_socket(host: str, port: int) -> socket.socket | None:
    """Bind the socket that the web workers share. On Windows give none, for one worker alone.

    Windows shares a socket between processes only on a loop that fails at 512 connections.
    """
    return None if sys.platform == "win32" else _config(host, port).bind_socket()


def run_a_worker(host: str, port: int, shared: socket.socket | None) -> None:
    _allow_many_connections()
    uvicorn.Server(_config(host, port)).run([shared] if shared else None)


def _config(host: str, port: int) -> uvicorn.Config:
    return uvicorn.Config(
        "casino.asgi:application",
        host=host,
        port=port,
        workers=1,
        http="casino.runtime.web_server:ImpatientProtocol",
        h11_max_incomplete_event_size=MAX_HEADER_BYTES,
        loop="asyncio",
        ws="none",
        lifespan="off",
        proxy_headers=False,  # CASINO_TRUSTED_PROXIES decides whose headers are believed
        server_header=False,
        access_log=False,
        log_config=None,  # Django's settings have it
        log_level="error",
        timeout_keep_alive=PATIENCE_SECONDS,
        timeout_graceful_shutdown=3,
    )
