"""What the benchmarks share: a throwaway site, a signed-in client, and the verdict."""

import http.client
import json
import secrets
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from rich.console import Console
from rich.table import Table

from tests.support import services
from tests.support.site import CASINO, environment

_SIGN_IN = """
import django; django.setup()
from django.test import Client
from accounts.models import User
client = Client()
client.force_login(User.objects.get_or_create(username={name!r})[0])
print('"' + client.cookies["sessionid"].value + '"')
"""
_CREDIT = """
import django; django.setup()
from accounts import care
from accounts.events import By
from accounts.models import User
for user in User.objects.filter(username__in={names!r}):
    care.adjust(By(reason="Benchmark"), user.pk, care.MAX_ADJUSTMENT_CENTS, f"benchmark{{user.pk}}")
print("null")
"""


@dataclass(frozen=True)
class Site:
    folder: Path
    settings: dict[str, str]

    def python(self, *arguments: str) -> Any:
        """Run Python afresh with this site's settings, and read the JSON that it prints."""
        env = environment(self.folder, DJANGO_SETTINGS_MODULE="casino.settings", **self.settings)
        done = subprocess.run(
            [sys.executable, *arguments], env=env, stdout=subprocess.PIPE, check=True
        )
        return json.loads(done.stdout)

    def casino(self, *arguments: object) -> float:
        """Run a command, and give the seconds that it took."""
        started, env = time.perf_counter(), environment(self.folder, **self.settings)
        subprocess.run(
            [*CASINO, *map(str, arguments)], env=env, stdout=subprocess.DEVNULL, check=True
        )
        return time.perf_counter() - started

    def session(self, name: str) -> str:
        return str(self.python("-c", _SIGN_IN.format(name=name)))

    def credit(self, *names: str) -> None:
        """Enough that nobody runs out."""
        self.python("-c", _CREDIT.format(names=names))


@contextmanager
def throwaway_site(database: str = "sqlite") -> Iterator[Site]:
    with TemporaryDirectory(prefix="casino-benchmark-") as folder:
        settings = {"CASINO_API_RATE": "off", "CASINO_AUDIT_TIME": "00:00"}
        if database == "sqlite":
            yield Site(Path(folder), settings)
            return
        port = services.free_port()
        with services.postgresql(port):
            url = f"postgres://postgres@127.0.0.1:{port}/postgres"
            yield Site(Path(folder), settings | {"DATABASE_URL": url})


class Client:
    """One kept-alive connection over loopback."""

    def __init__(self, port: int, session: str) -> None:
        token = secrets.token_hex(16)
        self._connection = http.client.HTTPConnection("127.0.0.1", port)
        self._headers = {
            "Cookie": f"sessionid={session}; csrftoken={token}",
            "X-CSRFToken": token,
            "Content-Type": "application/json",
        }

    def fetch(self, path: str, body: object = None) -> bytes:
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        self._connection.request(method, path, data, self._headers)
        answer = self._connection.getresponse()
        content = answer.read()
        if answer.status >= 300:
            raise RuntimeError(f"{path} answered {answer.status}: {content[:200]!r}")
        return content

    def seconds(self, path: str) -> float:
        started = time.perf_counter()
        self.fetch(path)
        return time.perf_counter() - started

    def play(self, game: str) -> str:
        """Play a hand at the least stake, and give its id."""
        wager, move, decision = {
            "double-joker": ({"coin_cents": 25, "coins": 1}, "draw", {"hold": [0, 1]}),
            "caribbean-stud": ({"ante_cents": 100}, "fold", {}),
        }[game]
        seat = json.loads(self.fetch(f"/api/v1/games/{game}/"))
        bet = {"commitment": seat["commitment"], "client_seed": "benchmark", **wager}
        hand_id: str = json.loads(self.fetch(f"/api/v1/games/{game}/hands/", bet))["id"]
        self.fetch(f"/api/v1/hands/{hand_id}/{move}/", decision)
        return hand_id


class Results:
    def __init__(self) -> None:
        self._table = Table("measure", "measured", "result", "at most", "")
        self._missed = False

    def note(self, name: str, measured: str) -> None:
        self._table.add_row(name, measured)

    def add(self, name: str, measured: str, result: float, at_most: float, unit: str = "×") -> None:
        self._missed |= result > at_most
        verdict = "MISSED" if result > at_most else "met"
        self._table.add_row(name, measured, f"{result:.2f} {unit}", f"{at_most:g} {unit}", verdict)

    def finish(self) -> None:
        Console(width=120).print(self._table)
        sys.exit(self._missed)
