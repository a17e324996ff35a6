"""The time to make each game's strategy cards, and the planner's alone and beside bets.

This takes five minutes.
"""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from benchmarks.costly_requests import a_long_sitting
from benchmarks.harness import Client, Results, Site, throwaway_site
from benchmarks.solver import rank_every_hand
from games.engine import GAMES
from tests.support.site import serving

VISITORS = 16
ROYALS = (4000, 4001, 8002, 12_003, 16_004, 19_999, 20_000)  # for five coins
# In a new process, as the worker may be. The short card is cut down from the full one.
MAKE_BOTH_CARDS = """
import json, sys, time
from games.odds.strategy import card_making
from games.odds.strategy.catalogue import STRATEGISTS
strategist = STRATEGISTS[sys.argv[1]]
rules, started = strategist.solver.rules, time.perf_counter()
strategist.make_cards(rules.house_table, rules.columns[-1])
print(json.dumps(time.perf_counter() - started))
"""


def cards(site: Site, results: Results) -> None:
    baseline = min(rank_every_hand() for _ in range(3))
    results.note("baseline: phevaluator ranks 2,598,960 hands", f"{baseline:.2f} s")
    for game in GAMES:
        seconds = min(site.python("-c", MAKE_BOTH_CARDS, game) for _ in range(2))
        results.add(f"{game}: making its cards", f"{seconds:.2f} s", seconds / baseline, 2)


def a_new_sitting(game: str = "double-joker") -> str:
    """The balance differs each time, so that no answer has been kept."""
    balance = f"{random.uniform(200, 900):.2f}"
    return f"/bankroll/?game={game}&balance={balance}&length=5000&counted_in=hands"


def seconds_of_a_hand(client: Client) -> float:
    times, until = [], time.perf_counter() + 5
    while (started := time.perf_counter()) < until:
        client.play("double-joker")
        times.append(time.perf_counter() - started)
    return median(times)


def planner(site: Site, results: Results) -> None:
    with serving(site.folder, "--web-only", "--workers", "2", **site.settings) as server:
        player = Client(server.port, *site.sessions("player"))
        for game in GAMES:
            seconds = median(player.seconds(a_new_sitting(game)) for _ in range(3))
            results.add(f"{game}: planning 5,000 hands", "", seconds, 1.5, "s")

        for game in ("double-joker", "jacks-or-better"):
            usual, *others = (
                median(player.seconds(a_long_sitting(game, royal)) for _ in range(3))
                for royal in ROYALS
            )
            slowest, royal = max(zip(others, ROYALS[1:], strict=True))
            measured = f"{slowest:.1f} s at {royal:,}, against {usual:.1f} s"
            results.add(f"{game}: 50,000 hands, the worst royal", measured, slowest / usual, 5)

        def visit(has_left: threading.Event) -> None:
            """Ask for one plan after another, and wait as the page does when it is told to."""
            visitor = Client(server.port, "")
            while not has_left.is_set():
                visitor.hang_up()
                visitor.send(a_new_sitting())
                if visitor.receive()[0] == 503:
                    has_left.wait(3)

        alone, beside = [], []
        for _ in range(3):
            alone.append(seconds_of_a_hand(player))
            with ThreadPoolExecutor(VISITORS) as threads:
                have_left = threading.Event()
                visits = [threads.submit(visit, have_left) for _ in range(VISITORS)]
                beside.append(seconds_of_a_hand(player))
                have_left.set()
                for each in visits:
                    each.result()
        measured = f"{1000 * median(beside):.1f} ms against {1000 * median(alone):.1f} ms"
        name = f"a hand beside {VISITORS} visitors at the planner"
        results.add(name, measured, median(beside) / median(alone), 1.5)


def main() -> None:
    results = Results()
    with throwaway_site() as site:
        cards(site, results)
        planner(site, results)
    results.finish()


if __name__ == "__main__":
    main()
