"""Standings and Confirm with 500 entrants. Name the databases; each takes about three minutes."""

import re
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from statistics import median
from typing import NamedTuple

from benchmarks.full_tournament import GAME
from benchmarks.harness import Client, Results, throwaway_site
from tests.support.site import serving

FEW, MOST = 100, 1000


class Running(NamedTuple):
    code: str
    host: Client
    outsider: Client


def start(stack: ExitStack, database: str, hands: int) -> Running:
    site = stack.enter_context(throwaway_site(database))
    code = site.python("-m", "benchmarks.full_tournament", str(hands))["code"]
    server = stack.enter_context(serving(site.folder, "--web-only", **site.settings))
    host, outsider = (Client(server.port, each) for each in site.sessions("manager", "outsider"))
    return Running(code, host, outsider)


def read_the_standings(few: Running, most: Running, name: str, results: Results) -> None:
    for page, path in {
        "standings": "/api/v1/tournaments/{}/",
        "the host's page": "/admin/tournaments/{}/change/",
    }.items():
        turns = []
        for _ in range(9):
            time.sleep(1.1)  # so that no answer has been kept
            turns.append([each.host.seconds(path.format(each.code)) for each in (few, most)])
        small, large = map(median, zip(*turns, strict=True))
        measured = f"{1000 * large:.0f} ms against {1000 * small:.0f} ms"
        results.add(f"{name}: {page}, {MOST:,} hands against {FEW}", measured, large / small, 2)


def seconds_of_a_hand(player: Client) -> float:
    started = time.perf_counter()
    player.play(GAME)
    return time.perf_counter() - started


def confirm(running: Running, name: str, results: Results) -> None:
    code, host, outsider = running
    usual = median(seconds_of_a_hand(outsider) for _ in range(300))
    office = f"/admin/tournaments/{code}"
    host.post_form(f"{office}/end/", {})
    (seen,) = re.findall(r'name="seen" value="(\w+)"', host.fetch(f"{office}/change/").decode())
    times, started = [], time.perf_counter()
    with ThreadPoolExecutor(1) as thread:
        confirming = thread.submit(host.post_form, f"{office}/confirm/", {"seen": seen})
        while not confirming.done():
            times.append(seconds_of_a_hand(outsider))
    results.note(f"{name}: Confirm", f"{time.perf_counter() - started:.1f} s")
    if b"Final standings" not in host.fetch(f"{office}/change/"):
        raise RuntimeError("The tournament was not confirmed.")
    measured = f"{1000 * max(times):.0f} ms against {1000 * usual:.1f} ms"
    results.add(f"{name}: the slowest hand during Confirm", measured, max(times) / usual, 50)


def main(databases: list[str]) -> None:
    results = Results()
    for database in databases or ("sqlite", "postgresql"):
        with ExitStack() as stack:
            most, few = (start(stack, database, hands) for hands in (MOST, FEW))
            read_the_standings(few, most, database, results)
            confirm(most, database, results)
    results.finish()


if __name__ == "__main__":
    main(sys.argv[1:])
