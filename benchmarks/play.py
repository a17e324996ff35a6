"""Bets on the real server, over loopback, against a stock view. Name the databases to run on.

This takes about four minutes a database. With `--memory`, it plays 100,000 hands instead.
"""

import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import pairwise
from statistics import median, quantiles

from benchmarks.harness import MOVES, Client, Results, throwaway_site
from tests.support.site import children_named, serving

GAME = "double-joker"
FEW, MANY = 8, 200
WORKERS = 2
MEMORY_HANDS = 100_000


@contextmanager
def casino(database: str, players: int, workers: int) -> Iterator[tuple[list[Client], int]]:
    """Its players, warmed up, and the id of `casino serve`."""
    with throwaway_site(database) as site:
        settings = site.settings | {"DJANGO_SETTINGS_MODULE": "benchmarks.baseline"}
        with serving(site.folder, "--web-only", "--workers", str(workers), **settings) as server:
            sessions = site.sessions(*(f"player{number}" for number in range(players)))
            clients = [Client(server.port, session) for session in sessions]
            crowd(clients, 3)
            yield clients, server.process.pid


def one_at_a_time(database: str, client: Client, results: Results) -> None:
    """In turns, so that a busy moment of the machine falls on all three."""
    for game in MOVES:
        turns = []
        for _ in range(1500):
            clock = [time.perf_counter()]
            client.fetch("/baseline/")
            clock.append(time.perf_counter())
            hand_id = client.deal(game)
            clock.append(time.perf_counter())
            client.decide(game, hand_id)
            turns.append([end - start for start, end in pairwise([*clock, time.perf_counter()])])
        baseline, *steps = zip(*turns, strict=True)
        results.note(f"{database}: baseline", spread(baseline))
        for name, times in zip(("deal", "decision"), steps, strict=True):
            ratio = median(times) / median(baseline)
            results.add(f"{database}: {game} {name}", spread(times), ratio, 3)


def ten_lines(database: str, client: Client, results: Results) -> None:
    """Whole hands on one line and on ten, in turns."""
    times: dict[int, list[float]] = {1: [], 10: []}
    for lines in [*times] * 750:
        started = time.perf_counter()
        client.decide(GAME, client.deal(GAME, lines=lines))
        times[lines].append(time.perf_counter() - started)
    ratio = median(times[10]) / median(times[1])
    results.add(f"{database}: a hand on ten lines, against one", spread(times[10]), ratio, 1.3)


def spread(seconds: Sequence[float]) -> str:
    return f"p50 {1000 * median(seconds):.1f} ms, p99 {1000 * quantiles(seconds, n=100)[98]:.1f} ms"


def crowd(
    clients: list[Client], seconds: float, game: str = GAME, **more: int
) -> tuple[list[float], float]:
    """Each hand's time, and the time in all. Any request that is not served raises an error."""
    started = time.perf_counter()

    def play(client: Client) -> list[float]:
        client.hang_up()  # the server closes a connection that has been idle
        clock = [time.perf_counter()]
        while clock[-1] < started + seconds:
            client.play(game, **more)
            clock.append(time.perf_counter())
        return [end - start for start, end in pairwise(clock)]

    with ThreadPoolExecutor(len(clients)) as threads:
        times = [each for its_times in threads.map(play, clients) for each in its_times]
    return times, time.perf_counter() - started


def together(database: str, clients: list[Client], results: Results) -> None:
    runs = [[crowd(clients[:count], 10) for count in (FEW, MANY)] for _ in range(3)]
    rates = []
    for count, its_runs in zip((FEW, MANY), zip(*runs, strict=True), strict=True):
        times = [each for its_times, _ in its_runs for each in its_times]
        rates.append(len(times) / sum(seconds for _, seconds in its_runs))
        results.note(f"{database}: {count} players", f"{rates[-1]:.0f} hands/s, {spread(times)}")
    results.add_floor(
        f"{database}: {MANY} players against {FEW}", "no error", rates[1] / rates[0], 0.8
    )


def fairness(database: str, clients: list[Client], results: Results) -> None:
    for count in (FEW, 2 * FEW):
        times = [each for _ in range(3) for each in crowd(clients[:count], 5)[0]]
        name, slow = f"{database}: p99 against p50, {count} players", quantiles(times, n=100)[98]
        results.add(
            name, f"{len(times) / 15:.0f} hands/s, {spread(times)}", slow / median(times), 3
        )


def side_bets(database: str, clients: list[Client], results: Results) -> None:
    """Everyone at Stud, with the side bet and without it, in turns."""
    hands, seconds = Counter[bool](), dict.fromkeys((False, True), 0.0)
    for side_bet in [*seconds] * 3:
        times, taken = crowd(clients, 10, "caribbean-stud", side_bet=side_bet)
        hands[side_bet] += len(times)
        seconds[side_bet] += taken
    without, with_it = (hands[each] / seconds[each] for each in seconds)
    name, rates = f"{database}: {MANY} side bettors", f"{with_it:.0f} against {without:.0f} hands/s"
    results.add_floor(name, rates, with_it / without, 0.8)


def memory(database: str, results: Results) -> None:
    with casino(database, 4, workers=1) as (clients, pid):
        (worker,) = children_named(pid, "web worker")
        played, megabytes = 0, []
        for tenth in range(1, 11):
            while played < MEMORY_HANDS * tenth / 10:
                played += len(crowd(clients, 2)[0])
            megabytes.append(worker.memory_info().rss / 1e6)
    measured = " ".join(f"{each:.1f}" for each in megabytes)
    results.add(f"{database}: MB at each tenth", measured, megabytes[-1] / megabytes[0], 1.05)


def main(arguments: list[str]) -> None:
    results = Results()
    for database in [each for each in arguments if each != "--memory"] or ("sqlite", "postgresql"):
        if "--memory" in arguments:
            memory(database, results)
            continue
        with casino(database, MANY, WORKERS) as (clients, _):
            one_at_a_time(database, clients[0], results)
            ten_lines(database, clients[0], results)
            fairness(database, clients, results)
            together(database, clients, results)
            side_bets(database, clients, results)
    results.finish()


if __name__ == "__main__":
    main(sys.argv[1:])
