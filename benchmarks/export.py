"""Exporting a player's 100,000 hands, against merely streaming their rows. Name the databases."""

import json
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable

import django

from benchmarks.harness import Results, throwaway_site

HANDS = 100_000


def measure() -> dict[str, float]:
    """Give the least of three times for each, taken in turns."""
    from games import api
    from games.models import Hand

    player_id = Hand.objects.values_list("player", flat=True)[0]
    work: dict[str, Callable[[], Iterable[object]]] = {
        "rows": lambda: Hand.objects.filter(player=player_id).values_list().iterator(5000),
        "JSON": lambda: api.as_json_file(player_id),
        "CSV": lambda: api.as_csv_file(player_id),
    }
    seconds = dict.fromkeys(work, float("inf"))
    for name in [*work] * 3:
        started = time.perf_counter()
        deque(work[name](), maxlen=0)
        seconds[name] = min(seconds[name], time.perf_counter() - started)
    return seconds


def main(arguments: list[str]) -> None:
    if arguments == ["measure"]:
        django.setup()
        print(json.dumps(measure()))
        return
    results = Results()
    for database in arguments or ("sqlite", "postgresql"):
        with throwaway_site(database) as site:
            site.casino("simulate", "--hands", HANDS, "--players", 1, "--seed", 1)
            seconds = site.python("-m", "benchmarks.export", "measure")
        for kind in ("JSON", "CSV"):
            measured = f"{seconds[kind]:.1f} s against {seconds['rows']:.1f} s"
            results.add(f"{database}: {kind}", measured, seconds[kind] / seconds["rows"], 8)
    results.finish()


if __name__ == "__main__":
    main(sys.argv[1:])
