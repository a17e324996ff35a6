"""Throwaway PostgreSQL, Redis and SMTP servers, on loopback."""

import email
import email.policy
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from aiosmtpd.controller import Controller


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still not so after {seconds} s"
        time.sleep(0.05)
    return result


@contextmanager
def running(command, stop_with=signal.SIGTERM, **options):
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, **options)
    try:
        yield process
    finally:
        process.send_signal(stop_with)
        process.wait(30)


@contextmanager
def postgresql(port):
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = debian[-1] if debian else shutil.which("initdb")
    if not initdb:
        pytest.skip("PostgreSQL's initdb was not found.")
    programs = Path(initdb).resolve().parent
    with tempfile.TemporaryDirectory(prefix="casino-postgresql-") as folder:
        who = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(folder, "nobody")
            who["user"] = "nobody"
        setup = ["-D", folder, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run([programs / "initdb", *setup], check=True, capture_output=True, **who)
        server = [programs / "postgres", "-D", folder, "-p", str(port), "-h", "127.0.0.1", "-F"]
        with running([*server, "-k", folder], signal.SIGINT, stderr=subprocess.DEVNULL, **who):
            ready = [programs / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(port)]
            eventually(lambda: subprocess.run(ready).returncode == 0)
            yield


@contextmanager
def redis():
    if not shutil.which("redis-server"):
        pytest.skip("redis-server was not found.")
    port = free_port()
    with running(["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]):
        eventually(lambda: is_listening(port))
        yield f"redis://127.0.0.1:{port}/0"


class SMTPServer:
    def __init__(self):
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.mails = []
        self.is_down = False
        self._controller = Controller(self, hostname="127.0.0.1", port=self.port)

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.is_down:
            return "451 Try again later"
        self.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *_):
        self._controller.stop()
