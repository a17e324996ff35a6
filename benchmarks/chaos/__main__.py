"""Many players on bad lines, while the casino's processes are killed. Exits with 1 on any fault.

It starts its own PostgreSQL, Redis, web server and workers, and kills no other process. The seed
fixes each player's choices and the order of the kills; the timing is the machine's.
"""

import argparse
import json
import sys
import time
import traceback
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from itertools import cycle, islice
from random import Random
from typing import Any

from benchmarks.chaos import kills, ledger, tournament
from benchmarks.chaos.crowd import Crowd
from benchmarks.chaos.tables import STAGES, Friends
from benchmarks.harness import Site, throwaway_site
from tests.support import services
from tests.support.site import casino

# With this many hands or more, there is also a day to audit, so that workers die at that too.
WITH_A_NIGHTLY_AUDIT = 5000
TOURNAMENT_ENDS_AFTER = 0.8  # of the hands


def host(site: Site, step: str) -> Any:
    return site.python("-m", "benchmarks.chaos.tournament", step)


def move_the_clock(site: Site, minutes: float) -> None:
    """Move the clock on, for the processes that start from now."""
    ahead = float(site.settings.get("CHAOS_SECONDS_AHEAD", 0)) + 60 * minutes
    site.settings["CHAOS_SECONDS_AHEAD"] = str(ahead)


def wreck(site: Site, redis: Any, options: argparse.Namespace) -> Crowd:
    random, guests = Random(options.seed), options.players // 4
    names = [f"player{n}" for n in range(options.players - guests)]
    with (
        kills.Serve(site) as serve,
        ExitStack() as stack,
        ThreadPoolExecutor(options.players + 4) as threads,
    ):
        *sessions, one, two, three = site.sessions(*names, "friend1", "friend2", "friend3")
        # The first round is dealt before midnight, and ends after it.
        friends = Friends(serve.port, [one, two, three], options.seed)
        friends.play_up_to("decisions")
        move_the_clock(site, minutes=6)
        serve.kill_and_start_again()
        worker, at_the_table = (
            stack.enter_context(kills.second_worker(site)),
            threads.submit(friends.play),
        )
        crowd = Crowd(serve.port, host(site, "open"), options.hands, options.seed)
        players = [
            *map(threads.submit, [crowd.play_as_a_member] * len(names), sessions, names),
            *(threads.submit(crowd.play_as_guests, f"guest{n}") for n in range(guests)),
        ]

        def wait_until_played(share: float) -> None:
            while crowd.hands_begun < options.hands * share:
                if not wait(players, timeout=0.01).not_done:
                    return

        def close_the_tournament() -> None:
            wait_until_played(TOURNAMENT_ENDS_AFTER)
            services.eventually(lambda: host(site, "close"), seconds=300)

        # Two hosts confirm the standings at once.
        others = [*map(threads.submit, [crowd.watch_the_board, *[close_the_tournament] * 2])]
        servers = {"PostgreSQL": site.postgresql, "Redis": redis, "second Celery worker": worker}
        ways = kills.killers(serve, servers, random)
        # Each way of killing comes to each stage in turn.
        stages = {name: cycle(STAGES[n % 3 :] + STAGES[: n % 3]) for n, name in enumerate(ways)}
        try:
            for kill, name in enumerate(islice(kills.rounds(list(ways), random), options.kills)):
                crowd.stall(random.choice(sessions))
                wait_until_played((kill + 1) / (options.kills + 1))
                friends.wait_for(stage := next(stages[name]))
                ways[name]()
                crowd.tally[f"kills at a table's {stage}"] += 1
                crowd.tally[f"{name} killed"] += 1
            wait(players)
        finally:  # the threads must end even if every player gave up, or the run itself failed
            crowd.hands_begun, friends.is_over = options.hands, True
        wait([*others, at_the_table])
        runs = [*players, *others, at_the_table, threads.submit(crowd.leave)]
        crowd.errors = [error for run in runs if (error := run.exception())]
    crowd.tally["guests"] = len(crowd.gamblers) - len(names)
    crowd.gamblers += friends.all
    return crowd


def table_figures(books: dict[str, Any]) -> dict[str, int]:
    hands = [hand for each in books.values() for hand in each["hands"].values()]
    shared = [hand for hand in hands if hand["table_round"]]
    overnight = sum(hand["dealt_at"][:10] != (hand["ended_at"] or "")[:10] for hand in shared)
    return {"table hands": len(shared), "table hands across midnight": overnight}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.chaos", description=__doc__)
    parser.add_argument("database", choices=["sqlite", "postgresql"])
    for name, usual in {"hands": 100_000, "kills": 250, "players": 16, "seed": 1}.items():
        parser.add_argument(f"--{name}", type=int, default=usual, help=f"default: {usual}")
    options, started = parser.parse_args(), time.monotonic()

    with throwaway_site(options.database) as site, services.redis() as redis:
        site.settings.update(REDIS_URL=redis.url, CASINO_SIGNUP_RATE="off")
        if options.hands >= WITH_A_NIGHTLY_AUDIT:
            site.casino("simulate", "--hands", options.hands, "--seed", options.seed)
        site.casino("migrate")
        site.settings.update(
            DJANGO_SETTINGS_MODULE="benchmarks.chaos.settings", CASINO_TIME_ZONE="UTC"
        )
        move_the_clock(site, minutes=(-time.time() - 300) % (24 * 3600) / 60)  # to 23:55
        opening_cents = site.python("-m", "benchmarks.chaos.ledger")["meter_cents"]
        crowd = wreck(site, redis, options)
        stored = site.python("-m", "benchmarks.chaos.ledger")
        books, standings, tally = stored["players"], host(site, "results"), crowd.tally
        move_the_clock(site, minutes=5)  # so that yesterday can be sealed
        days = ["yesterday", "today"]
        audits = [casino(site.folder, "audit", "--date", day, **site.settings) for day in days]

    faults = ["".join(traceback.format_exception(error)) for error in crowd.errors]
    for each in crowd.gamblers:
        faults += ledger.faults(each, books[each.session])
    faults += tournament.faults(standings, books)
    tally["entrants"] = len(standings["rows"])
    tally["tournament hands"] = sum(row["hands"] for row in standings["rows"])
    faults += ledger.meter_faults(opening_cents, stored)
    tally["cents added to the meter"] = stored["meter_cents"] - opening_cents
    faults += [f"An audit failed: {each.stdout}{each.stderr}" for each in audits if each.returncode]
    tally.update(table_figures(books))
    for each in crowd.gamblers:
        tally.update(each.mishaps, hands=len(books[each.session]["hands"]), answers=len(each.heard))
    figures = {"seconds": round(time.monotonic() - started), **dict(sorted(tally.items()))}
    print(json.dumps({**figures, "faults": faults}, indent=2))
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
