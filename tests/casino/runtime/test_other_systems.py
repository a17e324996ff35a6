"""What macOS and Windows do differently, acted out here."""

import asyncio
import resource
import sys

import uvicorn

from casino.runtime import web_server


def test_open_files_are_raised_where_no_limit_at_all_is_refused(monkeypatch):
    limits = [256, resource.RLIM_INFINITY]

    def as_on_macos(_, wanted):
        if not 0 < wanted[0] <= 10_240:
            raise ValueError("current limit exceeds maximum limit")
        limits[:] = wanted

    monkeypatch.setattr(resource, "getrlimit", lambda _: limits)
    monkeypatch.setattr(resource, "setrlimit", as_on_macos)
    web_server._allow_many_connections()
    assert limits[0] == 10_240


def test_windows_gets_the_loop_that_has_no_limit_on_sockets(monkeypatch):
    loops = []
    monkeypatch.setattr(
        uvicorn.Server, "run", lambda s, _: loops.append(s.config.get_loop_factory())
    )
    monkeypatch.setattr(asyncio, "ProactorEventLoop", "the proactor", raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    assert web_server.shared_socket("127.0.0.1", 8000) is None
    web_server.run_a_worker("127.0.0.1", 8000, None)
    assert loops == ["the proactor"]
