"""Many players on bad lines, while the casino's processes are killed. Exits with 1 on any fault.

It starts its own PostgreSQL, Redis, web server and workers, and kills no other process. The seed
fixes each player's choices and the order of the kills; the timing is the machine's.
"""

import argparse
import json
import signal
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count
from random import Random
from typing import Any

import psutil

from benchmarks.chaos import ledger
from benchmarks.chaos.gambler import Gambler
from benchmarks.harness import Site, throwaway_site
from tests.support import services
from tests.support.site import CASINO, WEB_SERVER, casino, environment, serving

# With this many hands or more, there is also a day to audit, so that workers die at that too.
WITH_A_NIGHTLY_AUDIT = 5000


def second_worker(site: Site) -> Any:
    """Beside the one in `casino serve`, so that the two contend for the audit's hours."""
    env = environment(site.folder, **site.settings)
    return services.Service([*CASINO, "worker"], signal.SIGKILL, env=env, stderr=subprocess.DEVNULL)


def killers(
    serve: psutil.Process, servers: dict[str, Any], random: Random
) -> dict[str, Callable[[], None]]:
    def kill(find: Callable[[], list[psutil.Process]]) -> None:
        def one_is_killed() -> bool:
            with suppress(psutil.Error, IndexError):  # there may be none, until it is restarted
                random.choice(find()).kill()
                return True
            return False

        services.eventually(one_is_killed)

    def children(word: str) -> list[psutil.Process]:
        return [child for child in serve.children() if word in child.cmdline()]

    def web_workers() -> list[psutil.Process]:
        workers = (each for server in children(WEB_SERVER) for each in server.children())
        return [each for each in workers if each.num_threads() > 1]

    def crash(server: Any) -> None:
        # SIGQUIT is PostgreSQL's crash: no checkpoint, and recovery from its log at the next start.
        server.stop(signal.SIGQUIT if "postgres" in server.url else signal.SIGKILL)
        time.sleep(0.5)
        server.start()

    return {
        "web worker": lambda: kill(web_workers),
        "Celery worker with beat": lambda: kill(lambda: children("--beat")),
        **{name: partial(crash, server) for name, server in servers.items() if server},
    }


def rounds(names: list[str], random: Random) -> Iterator[str]:
    """Each in turn, shuffled, so that even a short run kills everything."""
    while True:
        yield from random.sample(names, len(names))


def wreck(
    site: Site, redis: Any, options: argparse.Namespace
) -> tuple[dict[str, Gambler], Counter[str]]:
    random, names = Random(options.seed), [f"player{n}" for n in range(options.players)]
    with (
        serving(site.folder, "--workers", "2", **site.settings) as server,
        second_worker(site) as worker,
    ):
        gamblers = {
            name: Gambler(server.port, session, f"{options.seed} {name}")
            for name, session in zip(names, site.sessions(*names), strict=True)
        }
        servers = {"PostgreSQL": site.postgresql, "Redis": redis, "second Celery worker": worker}
        ways = killers(psutil.Process(server.process.pid), servers, random)
        numbers, begun, tally = count(1), [0], Counter[str]()

        def play(gambler: Gambler) -> None:
            while (number := next(numbers)) <= options.hands:
                begun[0] = number
                gambler.play_a_hand()

        with ThreadPoolExecutor(len(gamblers)) as threads:
            runs = [threads.submit(play, gambler) for gambler in gamblers.values()]
            for kill, name in zip(
                range(1, options.kills + 1), rounds(list(ways), random), strict=False
            ):
                while begun[0] < options.hands * kill / (options.kills + 1) and not runs[0].done():
                    time.sleep(0.01)
                ways[name]()
                tally[f"{name} killed"] += 1
            for run in runs:
                run.result()
        tally["left open, then finished"] = sum(g.finish_open_hands() for g in gamblers.values())
    return gamblers, tally


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.chaos", description=__doc__)
    parser.add_argument("database", choices=["sqlite", "postgresql"])
    for name, usual in {"hands": 20_000, "kills": 60, "players": 16, "seed": 1}.items():
        parser.add_argument(f"--{name}", type=int, default=usual, help=f"default: {usual}")
    options, started = parser.parse_args(), time.monotonic()

    with throwaway_site(options.database) as site, services.redis() as redis:
        site.settings["REDIS_URL"] = redis.url
        if options.hands >= WITH_A_NIGHTLY_AUDIT:
            site.casino("simulate", "--hands", options.hands, "--seed", options.seed)
        site.casino("migrate")
        opening_cents = site.python("-m", "benchmarks.chaos.ledger")["meter_cents"]
        gamblers, tally = wreck(site, redis, options)
        stored = site.python("-m", "benchmarks.chaos.ledger")
        books = stored["players"]
        days = ["yesterday", "today"] if options.hands >= WITH_A_NIGHTLY_AUDIT else ["today"]
        audits = [casino(site.folder, "audit", "--date", day, **site.settings) for day in days]

    faults = [
        fault for name, each in gamblers.items() for fault in ledger.faults(each, books[name])
    ]
    faults += ledger.meter_faults(opening_cents, stored)
    tally["cents added to the meter"] = stored["meter_cents"] - opening_cents
    faults += [f"An audit failed: {each.stdout}{each.stderr}" for each in audits if each.returncode]
    for name, gambler in gamblers.items():
        tally.update(gambler.mishaps, hands=len(books[name]["hands"]), answers=len(gambler.heard))
    figures = {"seconds": round(time.monotonic() - started), **dict(sorted(tally.items()))}
    print(json.dumps({**figures, "faults": faults}, indent=2))
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
