"""The audit of a day against merely streaming its rows. Name the databases to run on.

Each is timed in a new process, after its imports. This takes about fifteen minutes a database.
"""

import json
import resource
import sys
import time
from datetime import date, timedelta
from statistics import median
from threading import Thread
from typing import Any

import django
from django.utils import timezone

from benchmarks.harness import Client, Results, Site, throwaway_site
from tests.support.site import serving

SMALL, LARGE = 100_000, 1_000_000
HISTORY_DAYS, HISTORY_HANDS_A_DAY = 30, 20_000


def _yesterday() -> date:
    return timezone.localdate() - timedelta(days=1)


def stream() -> dict[str, float]:
    from accounts.models import Transfer
    from games.audit import days
    from games.models import Hand

    starts_at, ends_at = days.bounds(_yesterday())
    started = time.perf_counter()
    for rows in (
        Hand.objects.filter(ended_at__gte=starts_at, ended_at__lt=ends_at),
        Transfer.objects.filter(made_at__gte=starts_at, made_at__lt=ends_at),
    ):
        for _ in rows.values_list().iterator(chunk_size=5000):
            pass
    return {"seconds": time.perf_counter() - started}


def audit() -> dict[str, float]:
    from casino import urls  # noqa: F401
    from games.audit import (
        examine,  # noqa: F401
        jobs,
    )
    from games.audit.models import Day
    from games.audit.reports import subject_and_body  # noqa: F401

    started = time.perf_counter()
    if Day.objects.filter(date=_yesterday()).exists():
        jobs.begin_recheck(_yesterday())
    else:
        jobs.begin_due()
    while jobs.do_an_hour(jobs.hours_to_do()):
        pass
    replayed = time.perf_counter()
    finished = jobs.finish(jobs.reports_to_conclude().get())
    if finished.failures:
        raise RuntimeError(finished.text)
    return {
        "seconds": time.perf_counter() - started,
        "replay_seconds": replayed - started,
        "peak_mb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6,
    }


def measure(site: Site, step: str) -> Any:
    return site.python("-m", "benchmarks.audit", step)


def one_day(database: str, hands: int, results: Results) -> float:
    name = f"{database}, {hands:,} hands"
    with throwaway_site(database) as site:
        results.note(
            f"{name}: simulated", f"{site.casino('simulate', '--hands', hands, '--seed', 1):.0f} s"
        )
        streamed, audited = measure(site, "stream")["seconds"], measure(site, "audit")
        seconds: float = audited["seconds"]
        results.add(
            f"{name}: audited", f"{seconds:.1f} s against {streamed:.1f} s", seconds / streamed, 4
        )
        results.add(f"{name}: peak memory", "", audited["peak_mb"], 300, "MB")
        if hands == SMALL:
            results.note(f"{name}: hands played meanwhile", play_meanwhile(site))
    return seconds


def play_meanwhile(site: Site) -> str:
    """Any bet that is not served raises an error."""
    with serving(site.folder, "--web-only", **site.settings) as server:
        client, waits = Client(server.port, *site.sessions("player")), []
        auditing = Thread(target=site.casino, args=["audit"])
        auditing.start()
        while auditing.is_alive():
            started = time.perf_counter()
            client.play("double-joker")
            waits.append(1000 * (time.perf_counter() - started))
    return f"{len(waits)}: median {median(waits):.0f} ms, slowest {max(waits):.0f} ms"


def with_history(database: str, results: Results) -> None:
    with throwaway_site(database) as new, throwaway_site(database) as old:
        for site, days in ((new, 1), (old, 1 + HISTORY_DAYS)):
            hands = days * HISTORY_HANDS_A_DAY
            site.casino("simulate", "--hands", hands, "--days", days, "--seed", 1)
            site.casino("audit")
        # In turns, so that a busy moment of the machine falls on both.
        runs = list(
            zip(*((measure(new, "audit"), measure(old, "audit")) for _ in range(4)), strict=True)
        )
    name = f"{database}, {HISTORY_HANDS_A_DAY:,} hands after {HISTORY_DAYS} such days"
    alone, after = (min(run["replay_seconds"] for run in each) for each in runs)
    results.add(f"{name}: replay", f"{after:.2f} s against {alone:.2f} s", after / alone, 1.1)
    alone, after = (min(run["seconds"] for run in each) for each in runs)
    results.note(f"{name}: in all", f"{after:.2f} s against {alone:.2f} s")


def main(arguments: list[str]) -> None:
    if arguments in (["stream"], ["audit"]):
        django.setup()
        print(json.dumps(stream() if arguments == ["stream"] else audit()))
        return
    results = Results()
    for database in arguments or ("sqlite", "postgresql"):
        small, large = (one_day(database, hands, results) for hands in (SMALL, LARGE))
        results.add(f"{database}: ten times the hands", "", large / small, LARGE / SMALL)
        with_history(database, results)
    results.finish()


if __name__ == "__main__":
    main(sys.argv[1:])
