"""The solver against phevaluator, and advice over HTTP against `GET me/`."""

import time
from contextlib import ExitStack
from itertools import combinations
from statistics import median
from tempfile import TemporaryDirectory

from phevaluator.evaluator import evaluate_cards

from benchmarks.harness import MOVES, Client, Results, Site, throwaway_site
from games.engine import GAMES
from tests.support.site import serving

LIMITS = dict.fromkeys(GAMES, 0.2) | {"caribbean-stud": 2}
REPEATS = 3

FROM_NOTHING = """
import sys, time
from games.solver import SOLVERS
solver = SOLVERS[sys.argv[1]]
started = time.perf_counter()
solver.analyze(solver.rules.house_table)
print(time.perf_counter() - started)
"""

# The growth of a loaded web process's resident memory, NumPy included. Linux only.
MEMORY_KEPT = """
import casino.wsgi, casino.urls, resource
resident = lambda: int(open("/proc/self/statm").read().split()[1]) * resource.getpagesize()
before = resident()
from games.solver import SOLVERS
for solver in SOLVERS.values():
    solver.advise(solver.rules.deck[: solver.rules.cards_seen], solver.rules.house_table)
    for coins in solver.rules.columns:
        solver.analyze(solver.rules.house_table, coins)
print((resident() - before) / 1e6)
"""


def rank_every_hand() -> float:
    started = time.perf_counter()
    for hand in combinations(range(52), 5):
        evaluate_cards(*hand)
    return time.perf_counter() - started


def time_advice(site: Site, results: Results) -> None:
    with serving(site.folder, "--web-only", **site.settings) as server:
        client = Client(server.port, *site.sessions("player"))

        for game in MOVES:
            paths = [f"/api/v1/hands/{client.play(game)}/advice/" for _ in range(300)]
            client.fetch(paths[0])
            pairs = [(client.seconds(path), client.seconds("/api/v1/me/")) for path in paths * 3]
            advice, me = map(median, zip(*pairs, strict=True))
            measured = f"{advice * 1000:.2f} ms against {me * 1000:.2f} ms"
            results.add(f"advice over HTTP, {game}", measured, advice / me, 1.5)


def first_start_seconds() -> float:
    """From `casino serve` on an empty folder, which prices every game, until the site is open."""
    with TemporaryDirectory() as folder:
        started = time.perf_counter()
        with serving(folder, "--web-only"):
            return time.perf_counter() - started


def statistics_seconds(*sizes: int) -> list[float]:
    """In turns, so that a busy moment of the machine falls on each."""
    with ExitStack() as stack:
        clients = []
        for hands in sizes:
            site = stack.enter_context(throwaway_site())
            site.casino("simulate", "--hands", hands, "--players", 1, "--seed", 1)
            server = stack.enter_context(serving(site.folder, "--web-only", **site.settings))
            clients.append(Client(server.port, *site.sessions("simulated-1")))
        turns = [[client.seconds("/statistics/") for client in clients] for _ in range(50)]
    return [*map(median, zip(*turns, strict=True))]


def main() -> None:
    results = Results()
    baseline = min(rank_every_hand() for _ in range(REPEATS))
    results.note("baseline: phevaluator ranks 2,598,960 hands", f"{baseline:.2f} s")
    with throwaway_site() as site:
        for game, limit in LIMITS.items():
            seconds = min(site.python("-c", FROM_NOTHING, game) for _ in range(REPEATS))
            results.add(
                f"all of {game}, from nothing", f"{seconds:.2f} s", seconds / baseline, limit
            )
        time_advice(site, results)
        results.add("memory kept in a web process", "", site.python("-c", MEMORY_KEPT), 100, "MB")
    results.note("a first start", f"{min(first_start_seconds() for _ in range(REPEATS)):.1f} s")
    few, many = statistics_seconds(1000, 100_000)
    measured = f"{many * 1000:.0f} ms against {few * 1000:.0f} ms"
    results.add("statistics with 100,000 hands, against 1,000", measured, many / few, 1.5)
    results.finish()


if __name__ == "__main__":
    main()
