"""Throwaway PostgreSQL, Redis and SMTP servers, on loopback."""

import asyncio
import email
import email.policy
import os
import shutil
import signal
import socket
import ssl
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import trustme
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


def run_async(coroutine):
    """On another thread, as Playwright keeps an event loop in this one from its first use."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


class Service:
    """A process that can be stopped and started again."""

    def __init__(self, command, stop_with=signal.SIGTERM, is_ready=lambda: True, url="", **options):
        self._launch = lambda: subprocess.Popen(command, stdout=subprocess.DEVNULL, **options)
        self._stop_with, self._is_ready, self.url = stop_with, is_ready, url

    def start(self):
        self.process = self._launch()
        eventually(self._is_ready)
        return self

    def stop(self, how=None):
        self.process.send_signal(how or self._stop_with)
        self.process.wait(30)

    __enter__ = start

    def __exit__(self, *_):
        self.stop()


def program(name):
    """Debian keeps servers in sbin, which is not on every user's PATH."""
    return (
        shutil.which(name)
        or shutil.which(name, path="/usr/sbin")
        or pytest.skip(f"{name} was not found.")
    )


def postgresql_program(name):
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return Path(debian[-1] if debian else program("initdb")).resolve().with_name(name)


@contextmanager
def postgresql(port, is_durable=False, encoding="UTF8"):
    programs = postgresql_program("initdb").parent
    with tempfile.TemporaryDirectory(prefix="casino-postgresql-") as folder:
        who = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(folder, "nobody")
            who["user"] = "nobody"
        setup = ["-D", folder, "-U", "postgres", "-A", "trust", "-E", encoding, "--no-locale", "-N"]
        subprocess.run([programs / "initdb", *setup], check=True, capture_output=True, **who)
        server = [programs / "postgres", "-D", folder, "-p", str(port), "-h", "127.0.0.1"]
        ready = [programs / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(port)]
        with Service(
            [*server, "-k", folder, "-c", f"fsync={is_durable}"],
            signal.SIGINT,
            lambda: subprocess.run(ready).returncode == 0,
            f"postgres://postgres@127.0.0.1:{port}/postgres",
            stderr=subprocess.DEVNULL,
            **who,
        ) as service:
            yield service


def redis(*options):
    port = free_port()
    server = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    url = f"redis://127.0.0.1:{port}/0"
    return Service([*server, *map(str, options)], is_ready=lambda: is_listening(port), url=url)


@contextmanager
def pgbouncer(database_url):
    """In transaction mode, with few connections so that clients share them. Gives its URL."""
    database, port = urlsplit(database_url), free_port()
    with tempfile.TemporaryDirectory(prefix="casino-pgbouncer-") as folder:
        Path(folder).chmod(0o755)
        Path(folder, "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={database.port} user=postgres\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\n"
            "default_pool_size = 2\nserver_round_robin = 1\n"
        )
        who = {"user": "nobody"} if os.geteuid() == 0 else {}
        server = [program("pgbouncer"), "--quiet", f"{folder}/pgbouncer.ini"]
        with Service(server, signal.SIGKILL, lambda: is_listening(port), cwd=folder, **who):
            yield f"postgres://postgres@127.0.0.1:{port}{database.path}"


class Certificate:
    """For 127.0.0.1, from an authority that nobody trusts unless given `authority`."""

    def __init__(self, folder, name="127.0.0.1"):
        issuer = trustme.CA()
        self.authority, self.with_key = folder / "authority.pem", folder / "server.pem"
        issuer.cert_pem.write_to_path(self.authority)
        issuer.issue_cert(name).private_key_and_cert_chain_pem.write_to_path(self.with_key)

    def server_context(self):
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(self.with_key)
        return context


class SMTPServer:
    """`options` are aiosmtpd's."""

    def __init__(self, **options):
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.mails = []
        self.is_down = False
        self.is_silent = False
        self.refusals = {}  # the reply to each address that is not taken
        self._controller = Controller(self, hostname="127.0.0.1", port=self.port, **options)

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        while self.is_silent:
            await asyncio.sleep(0.05)
        if address in self.refusals:
            return self.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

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
