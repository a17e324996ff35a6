"""What the benchmarks share: a throwaway site, a signed-in client, and the verdict."""

import http.client
import json
import secrets
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.cookies import SimpleCookie
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import requests
from rich.console import Console
from rich.table import Table

from tests.support import services
from tests.support.site import CASINO, environment

_SIGN_IN = """
import django; django.setup()
import json
from django.test import Client
from accounts.services import operators
from accounts.events import Actor
from accounts.models import User
sessions = []
for name in {names!r}:
    user, client = User.objects.get_or_create(username=name)[0], Client()
    client.force_login(user)
    cents, nonce = operators.MAX_ADJUSTMENT_CENTS, f"benchmark{{user.pk}}"
    operators.adjust(Actor(reason="Benchmark"), user.pk, cents, nonce)
    sessions.append(client.cookies["sessionid"].value)
print(json.dumps(sessions))
"""
MOVES: dict[str, tuple[dict[str, int], str, object]] = {
    "double-joker": ({"coin_cents": 25, "coins": 1}, "draw", {"hold": [0, 1]}),
    "caribbean-stud": ({"ante_cents": 100}, "fold", {}),
}


@dataclass(frozen=True)
class Site:
    folder: Path
    settings: dict[str, str]
    postgresql: Any = None

    def python(self, *arguments: str) -> Any:
        """Run Python afresh with this site's settings, and read the JSON that it prints."""
        env = environment(
            self.folder, **{"DJANGO_SETTINGS_MODULE": "casino.settings"} | self.settings
        )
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

    def sessions(self, *names: str) -> list[str]:
        """Of players with enough money never to run out."""
        return list(self.python("-c", _SIGN_IN.format(names=names)))


@contextmanager
def throwaway_site(database: str = "sqlite") -> Iterator[Site]:
    with TemporaryDirectory(prefix="casino-benchmark-") as folder:
        settings = {"CASINO_API_RATE": "off", "CASINO_AUDIT_TIME": "00:00"}
        if database == "sqlite":
            yield Site(Path(folder), settings)
            return
        with services.postgresql(services.free_port(), is_durable=True) as server:
            yield Site(Path(folder), settings | {"DATABASE_URL": server.url}, server)


class Client:
    """One kept-alive connection over loopback."""

    def __init__(self, port: int, session: str) -> None:
        token = secrets.token_hex(16)
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        self._headers = {
            "Cookie": f"sessionid={session}; csrftoken={token}",
            "X-CSRFToken": token,
            "Content-Type": "application/json",
        }
        self._commitments: dict[str, str] = {}

    def send(self, path: str, body: object = None) -> None:
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        self._connection.request(method, path, data, self._headers)

    def post_form(self, path: str, fields: Mapping[str, object], **files: bytes) -> int:
        form: Any = requests.Request("POST", "http://localhost", data=fields, files=files).prepare()
        headers = self._headers | {"Content-Type": form.headers.get("Content-Type", "text/plain")}
        self._connection.request("POST", path, form.body, headers)
        return self.receive()[0]

    def ask(self, path: str, body: object = None) -> int:
        """Give the status of the answer, whatever it is."""
        self.send(path, body)
        return self.receive()[0]

    def receive(self) -> tuple[int, bytes]:
        answer = self._connection.getresponse()
        return answer.status, answer.read()

    def hang_up(self) -> None:
        """The next request connects again."""
        self._connection.close()

    def fetch(self, path: str, body: object = None) -> bytes:
        self.send(path, body)
        status, content = self.receive()
        if status >= 300:
            raise RuntimeError(f"{path} answered {status}: {content[:200]!r}")
        return content

    def seconds(self, path: str) -> float:
        started = time.perf_counter()
        self.fetch(path)
        return time.perf_counter() - started

    def deal(self, game: str, **more: int) -> str:
        """At the least stake. Gives the hand's id."""
        path = f"/api/v1/games/{game}/"
        commitment = self._commitments.get(game) or json.loads(self.fetch(path))["commitment"]
        bet = {"commitment": commitment, "client_seed": "benchmark", **MOVES[game][0], **more}
        hand = json.loads(self.fetch(f"{path}hands/", bet))
        self._commitments[game] = hand["next_commitment"]
        return str(hand["id"])

    def decide(self, game: str, hand_id: str) -> None:
        _, move, decision = MOVES[game]
        self.fetch(f"/api/v1/hands/{hand_id}/{move}/", decision)

    def play(self, game: str, **more: int) -> str:
        self.decide(game, hand_id := self.deal(game, **more))
        return hand_id


def visit(port: int, *steps: tuple[str, str | None, int]) -> str:
    """Open pages and send forms as a new browser would, and give the session that it ends with.

    Each step is a path, its form's fields or None, and the status that must come back.
    """
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    cookies = SimpleCookie(f"csrftoken={secrets.token_hex(16)}")
    with closing(connection):
        for path, form, status in steps:
            headers = {
                "Content-Type": "application/x-www-form-urlencoded",
                "Cookie": "; ".join(f"{key}={each.value}" for key, each in cookies.items()),
                "X-CSRFToken": cookies["csrftoken"].value,
            }
            connection.request("POST" if form else "GET", path, form, headers)
            answer = connection.getresponse()
            answer.read()
            if answer.status != status:
                raise UnexpectedAnswer(path, answer.status)
            for header in answer.headers.get_all("Set-Cookie") or ():
                cookies.load(header)
    return cookies["sessionid"].value


class UnexpectedAnswer(Exception):
    def __init__(self, path: str, status: int) -> None:
        super().__init__(f"{path} answered {status}")
        self.status = status


class Results:
    def __init__(self) -> None:
        self._table = Table("measure", "measured", "result", "target", "")
        self._missed = False

    def note(self, name: str, measured: str) -> None:
        self._table.add_row(name, measured)

    def add(self, name: str, measured: str, result: float, at_most: float, unit: str = "×") -> None:
        self._missed |= result > at_most
        verdict = "MISSED" if result > at_most else "met"
        self._table.add_row(
            name, measured, f"{result:.2f} {unit}", f"≤ {at_most:g} {unit}", verdict
        )

    def add_floor(self, name: str, measured: str, result: float, at_least: float) -> None:
        self._missed |= result < at_least
        verdict = "MISSED" if result < at_least else "met"
        self._table.add_row(name, measured, f"{result:.2f} ×", f"≥ {at_least:g} ×", verdict)

    def finish(self) -> None:
        Console(width=120).print(self._table)
        sys.exit(self._missed)
