"""Forty full tables that each play a round every 20 s, beside one player who plays alone.

It runs on two web workers, on SQLite unless another database is named, and takes three minutes.
"""

import asyncio
import json
import secrets
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from random import Random
from statistics import mean, median, quantiles
from typing import Any

from benchmarks.harness import Client, Results, throwaway_site
from benchmarks.play import spread
from games.engine.shared_deal import SEATS, hash_of
from tests.support.site import serving

TABLES, ROUNDS, ROUND_SECONDS = 40, 5, 20
THINKING_SECONDS = 7  # at most, over an ante and again over a decision
BETWEEN_HANDS_SECONDS = 0.05

Shows = Callable[[Any], bool]  # says whether a state of the table shows a step


class Phone:
    """A player's page: one connection for its requests, and one for its stream."""

    def __init__(self, port: int, session: str) -> None:
        token = secrets.token_hex(16)
        self._port, self._heard = port, asyncio.Condition()
        self._headers = (
            f"Host: 127.0.0.1\r\nCookie: sessionid={session}; csrftoken={token}\r\n"
            f"X-CSRFToken: {token}\r\nContent-Type: application/json\r\n"
        )
        self._line: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self.events: list[tuple[float, Any]] = []

    async def _send(self, line: Any, path: str, body: object) -> list[str]:
        method, data = ("GET", "") if body is None else ("POST", json.dumps(body))
        head = f"{method} /api/v1/{path} HTTP/1.1\r\n{self._headers}Content-Length: {len(data)}"
        line[1].write(f"{head}\r\n\r\n{data}".encode())
        answer: list[str] = (await line[0].readuntil(b"\r\n\r\n")).decode().lower().splitlines()
        if not answer[0].startswith("http/1.1 2"):
            raise RuntimeError(f"{path} answered {answer[0]}")
        return answer

    async def ask(self, path: str, body: object = None) -> Any:
        if not self._line or self._line[0].at_eof():
            self._line = await asyncio.open_connection("127.0.0.1", self._port)
        head = await self._send(self._line, path, body)
        length = next(int(each.split()[1]) for each in head if each.startswith("content-length"))
        return json.loads(await self._line[0].readexactly(length))

    async def follow(self, code: str) -> None:
        stream = await asyncio.open_connection("127.0.0.1", self._port)
        await self._send(stream, f"tables/{code}/events/", None)
        async for line in stream[0]:
            if line.startswith(b"data:"):
                self.events.append((time.monotonic(), json.loads(line[5:])))
                async with self._heard:
                    self._heard.notify_all()
        raise RuntimeError("A stream ended.")

    async def wait_for(self, shows: Shows) -> tuple[float, Any]:
        """Give the first event that shows something, with its time."""
        async with asyncio.timeout(ROUND_SECONDS), self._heard:
            while not (found := next((e for e in self.events if shows(e[1])), None)):
                await self._heard.wait()
        return found


class FullTable:
    def __init__(self, port: int, sessions: list[str], random: Random) -> None:
        self._phones, self._random = [Phone(port, session) for session in sessions], random
        self.delays: list[float] = []  # from each step's answer to the last other seat's event

    async def play(self) -> None:
        await asyncio.sleep(self._random.uniform(0, ROUND_SECONDS))
        self._code = (await self._phones[0].ask("tables/", {}))["code"]
        for phone in self._phones:
            await phone.ask(f"tables/{self._code}/seats/", {})
        async with asyncio.TaskGroup() as self._tasks:
            streams = [self._tasks.create_task(each.follow(self._code)) for each in self._phones]
            for number in range(1, ROUNDS + 1):
                for phone in self._phones:
                    del phone.events[:-1]
                turns = (self._play_a_round(phone, number) for phone in self._phones)
                await asyncio.gather(asyncio.sleep(ROUND_SECONDS), *turns)
            for stream in streams:
                stream.cancel()

    async def _play_a_round(self, phone: Phone, number: int) -> None:
        async def stage(name: str) -> Any:
            def has_come(table: Any) -> bool:
                return (table["round"]["number"], table["round"]["stage"]) == (number, name)

            return (await phone.wait_for(has_come))[1]["round"]

        seed, random = secrets.token_hex(16), self._random
        of_the_round = {"commitment": (await stage("antes"))["commitment"]}
        await asyncio.sleep(random.uniform(0, THINKING_SECONDS))
        ante = {"seed_hash": hash_of(seed), "ante_cents": 5_00, "side_bet": random.random() < 0.3}
        await self._step(phone, "antes/", of_the_round | ante)
        await stage("seeds")
        await self._step(phone, "seeds/", of_the_round | {"client_seed": seed})
        hand = (await stage("decisions"))["your_hand"]
        await phone.ask("games/caribbean-stud/jackpot/")
        await asyncio.sleep(random.uniform(1, THINKING_SECONDS))
        await phone.ask(f"hands/{hand['id']}/{random.choice(['bet', 'fold'])}/", {})

        def is_decided(table: Any) -> bool:
            now, seat = table["round"], hand["table_round"]["seat"]
            is_dealt = (now["number"], now["stage"]) == (number, "decisions")
            return now["number"] > number or (is_dealt and seat not in now["undecided"])

        await self._time_the_others(phone, time.monotonic(), is_decided)

    async def _step(self, phone: Phone, path: str, body: object) -> None:
        version = (await phone.ask(f"tables/{self._code}/{path}", body))["version"]
        timing = self._time_the_others(phone, time.monotonic(), lambda t: t["version"] >= version)
        self._tasks.create_task(timing)

    async def _time_the_others(self, phone: Phone, answered_at: float, shows: Shows) -> None:
        heard = [(await other.wait_for(shows))[0] for other in self._phones if other is not phone]
        self.delays.append(max(0, max(heard) - answered_at))


def play_the_tables(port: int, sessions: list[str]) -> list[float]:
    """Give every step's delay. Any request that is not served raises an error."""
    random = Random(2027)
    tables = [
        FullTable(port, sessions[first : first + SEATS], random)
        for first in range(0, len(sessions), SEATS)
    ]

    async def play_all() -> None:
        await asyncio.gather(*(table.play() for table in tables))

    asyncio.run(play_all())
    return [delay for table in tables for delay in table.delays]


def hands_alone(clients: list[Client], seconds: float) -> list[float]:
    """Time whole hands, a moment apart. Several connections take turns, to meet both workers."""
    times, until = [], time.monotonic() + seconds
    for client in clients:
        client.hang_up()
    while time.monotonic() < until:
        for client in clients:
            time.sleep(BETWEEN_HANDS_SECONDS)
            started = time.perf_counter()
            client.play("caribbean-stud")
            times.append(time.perf_counter() - started)
    return times


def main(database: str = "sqlite") -> None:
    with (
        throwaway_site(database) as site,
        serving(site.folder, "--workers", "2", **site.settings) as server,
        ProcessPoolExecutor(1, get_context("spawn")) as process,
    ):
        sessions = site.sessions(*(f"player{n}" for n in range(TABLES * SEATS + 6)))
        alone = [Client(server.port, sessions.pop()) for _ in range(6)]
        hands_alone(alone, 3)
        idle = hands_alone(alone, 15)
        playing = process.submit(play_the_tables, server.port, sessions)
        time.sleep(ROUND_SECONDS + 2)  # until every table has begun
        busy = hands_alone(alone, (ROUNDS - 1) * ROUND_SECONDS - 2)
        delays = playing.result()
        idle += hands_alone(alone, 15)
        errors = server.output.count('"ERROR"')

    results, steps = Results(), TABLES * ROUNDS * SEATS * 3
    results.add(
        "errors", f"{len(delays):,} of {steps:,} steps", errors + steps - len(delays), 0, ""
    )
    slow_ms = 1000 * quantiles(delays, n=100)[98]
    results.add("from an answer to the last other seat's event", spread(delays), slow_ms, 300, "ms")
    results.note("a hand alone, on an idle site", spread(idle))
    results.add("a hand alone, beside the tables", spread(busy), median(busy) / median(idle), 1.5)
    results.note("the same, by the mean", f"{mean(busy) / mean(idle):.2f} ×")
    results.finish()


if __name__ == "__main__":
    main(*sys.argv[1:])
