"""Both strategy cards of every named table and house table, weighed on every deal.

Each is made for five coins and for one, which stands for the columns in between. This takes three
minutes.
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from typing import Any

from benchmarks.harness import Results
from games.engine import GAMES, Rules
from games.engine.catalogue import NAMED_TABLES
from games.odds.strategy.strategist import StrategyCard

MOST_ON_ONE_HAND = {"full": 0.15, "short": 0.5}
MOST_STEPS = {"full": 50, "short": 24}
MOST_STEPS_WITH_WILD_CARDS = {"full": 90, "short": 40}
MOST_MEGABYTES = 380
# The points of return that a card gives up if it is chosen by its average alone, rounded up: the
# full and the short card for five coins, and then both for one coin.
MOST_POINTS = {
    "Double Joker": (0.0284, 0.2178, 0.0291, 0.1746),
    "The usual Double Joker": (0.0251, 0.2096, 0.0320, 0.1928),
    "9/6 Jacks or Better": (0.0022, 0.0481, 0.0018, 0.0432),
    "9/5 Jacks or Better": (0.0021, 0.0378, 0.0008, 0.0214),
    "8/6 Jacks or Better": (0.0021, 0.0475, 0.0023, 0.0419),
    "8/5 Jacks or Better": (0.0020, 0.0394, 0.0004, 0.0222),
    "7/5 Jacks or Better": (0.0039, 0.0412, 0.0005, 0.0233),
    "6/5 Jacks or Better": (0.0037, 0.0431, 0.0011, 0.0244),
    "9/6 Bonus Poker Deluxe": (0.0027, 0.0735, 0.0013, 0.0544),
    "8/6 Bonus Poker Deluxe": (0.0025, 0.0729, 0.0013, 0.0538),
    "8/5 Bonus Poker": (0.0021, 0.0367, 0.0006, 0.0220),
    "7/5 Bonus Poker": (0.0034, 0.0384, 0.0011, 0.0229),
    "6/5 Bonus Poker": (0.0084, 0.0454, 0.0063, 0.0291),
    "10/7 Double Bonus": (0.0118, 0.1394, 0.0154, 0.0879),
    "9/7 Double Bonus": (0.0176, 0.1512, 0.0197, 0.1184),
    "9/6 Double Bonus": (0.0224, 0.1314, 0.0168, 0.0812),
    "10/6 Double Double Bonus": (0.0020, 0.1224, 0.0026, 0.1327),
    "9/6 Double Double Bonus": (0.0028, 0.1246, 0.0033, 0.1436),
    "9/5 Double Double Bonus": (0.0042, 0.1154, 0.0027, 0.1207),
    "8/5 Double Double Bonus": (0.0043, 0.1198, 0.0025, 0.1232),
    "9/7 Triple Double Bonus": (0.7436, 1.0835, 0.7438, 0.9807),
    "9/6 Triple Double Bonus": (0.7435, 1.0741, 0.7428, 0.9753),
    "Not So Ugly Deuces": (0.0047, 0.1123, 0.0053, 0.1180),
    "Full-pay Deuces": (0.0045, 0.0509, 0.0034, 0.0560),
    "Illinois Deuces": (0.0025, 0.1166, 0.0034, 0.1061),
    "9/4/4 Bonus Deuces": (0.0035, 0.1199, 0.0022, 0.1185),
    "Full-pay Joker Poker": (0.0113, 0.0949, 0.0085, 0.0601),
    "18/7 Joker Poker": (0.0090, 0.1005, 0.0086, 0.0586),
    "17/7 Joker Poker": (0.0075, 0.1047, 0.0080, 0.0613),
    "Caribbean Stud": (0.0003, 0.0003, 0.0003, 0.0003),
}
# In a new process, as the worker does it.
MAKE_BOTH_CARDS = """
import json, resource, sys, time
from games.odds.jobs import Table, make_cards
cards = make_cards(Table(*sys.argv[1:3]), int(sys.argv[3]))
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
print(json.dumps([cards, time.process_time(), peak]))
"""


def every_table() -> Iterator[tuple[str, Rules[Any, Any], Any]]:
    for rules in GAMES.values():
        if not rules.name_of_table(rules.house_table):
            yield rules.name, rules, rules.house_table
    for name, (rules, table) in NAMED_TABLES.items():
        yield name, rules, table


def make_both(rules: Rules[Any, Any], table: Any, coins: int) -> tuple[Any, float, float]:
    """Give the stored cards, and the seconds and megabytes that they took to make."""
    terms = json.dumps(rules.write_table(table))
    command = [sys.executable, "-c", MAKE_BOTH_CARDS, rules.slug, terms, str(coins)]
    cards, seconds, megabytes = json.loads(subprocess.check_output(command))
    return cards, seconds, megabytes


def weigh(results: Results, name: str, rules: Any, coins: int, size: str, stored: Any) -> None:
    card, title = StrategyCard.read(stored), f"{name}, {coins}, {size}"
    most_steps = MOST_STEPS_WITH_WILD_CARDS if getattr(rules, "wild_cards", ()) else MOST_STEPS
    most_points = MOST_POINTS[name][2 * (coins == 1) + (size == "short")]
    points, agreed = float(100 * (card.best_net - card.net)), float(card.agreement or 0)
    worst, cost = (card.worst.cards, float(card.worst.cost)) if card.worst else ("none", 0)
    results.add(title, f"agrees on {agreed:.2%}", len(card.steps), most_steps[size], "steps")
    results.add("  on average", f"{points:.4f}", points, most_points, "points")
    results.add("  its worst hand", worst, cost, MOST_ON_ONE_HAND[size], "bets")


def main() -> None:
    results, times, peaks = Results(), [], []
    for name, rules, table in every_table():
        for coins in dict.fromkeys((rules.columns[-1], 1)):
            cards, seconds, megabytes = make_both(rules, table, coins)
            for size in ("full", "short"):
                weigh(results, name, rules, coins, size, cards[size])
            times.append((seconds, f"{name}, {coins}"))
            peaks.append((megabytes, f"{name}, {coins}"))
    seconds, slowest = max(times)
    results.note("the longest to make", f"{seconds:.1f} s for {slowest}")
    megabytes, largest = max(peaks)
    results.add("the most memory", largest, megabytes, MOST_MEGABYTES, "MB")
    results.finish()


if __name__ == "__main__":
    main()
