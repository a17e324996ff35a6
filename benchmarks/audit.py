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
from typing import Any, NamedTuple

import django
from django.utils import timezone

from benchmarks.harness import Client, Results, Site, throwaway_site
from tests.support.site import serving

SMALL, LARGE = 100_000, 1_000_000
_SIMULATE = """
import django, io; django.setup()
from django.core.management import call_command
from casino.simulation import players
from games.models import Hand
players.LINES = {lines}
call_command("simulate", "--hands={hands}", "--seed=1", stdout=io.StringIO())
print(Hand.objects.filter(lines=10).count())
"""


class KindOfDay(NamedTuple):
    name: str
    lines: tuple[int, ...]  # from which each player picks, for each machine
    target: float


KINDS_OF_DAY = (
    KindOfDay("one line", (1,), 2.5),
    KindOfDay("a tenth on ten lines", (1,) * 15 + (10,) * 2, 4),  # Stud's hands are all on one
)


def yesterday() -> date:
    return timezone.localdate() - timedelta(days=1)


def stream() -> dict[str, float]:
    from accounts.models import Transfer
    from games.audit import days
    from games.models import Hand

    starts_at, ends_at = days.bounds(yesterday())
    started = time.perf_counter()
    for rows in (
        Hand.objects.filter(ended_at__gte=starts_at, ended_at__lt=ends_at),
        Transfer.objects.filter(made_at__gte=starts_at, made_at__lt=ends_at),
    ):
        for _ in rows.values_list().iterator(chunk_size=5000):
            pass
    return {"seconds": time.perf_counter() - started}


def audit() -> dict[str, float]:
    """Audit yesterday, as the night's work does."""
    from casino import urls  # noqa: F401
    from games.audit import examine, services  # noqa: F401
    from games.audit.reports import write_up  # noqa: F401

    started = time.perf_counter()
    (report,) = services.audit(yesterday())
    if report.failures:
        raise RuntimeError(report.text)
    return {
        "seconds": time.perf_counter() - started,
        "peak_mb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6,
    }


def measure(site: Site, step: str) -> Any:
    return site.python("-m", "benchmarks.audit", step)


def one_day(database: str, hands: int, kind: KindOfDay, results: Results) -> float:
    name = f"{database}, {hands:,} hands, {kind.name}"
    with throwaway_site(database) as site:
        on_ten = site.python("-c", _SIMULATE.format(lines=kind.lines, hands=hands))
        before, audited, after = (measure(site, step) for step in ("stream", "audit", "stream"))
        seconds: float = audited["seconds"]
        streamed = (before["seconds"] + after["seconds"]) / 2
        measured = f"{seconds:.1f} s against {streamed:.1f} s; {on_ten / hands:.1%} on ten"
        results.add(name, measured, seconds / streamed, kind.target)
        results.add(f"{name}: peak memory", "", audited["peak_mb"], 300, "MB")
        if hands == SMALL and on_ten:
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


def main(arguments: list[str]) -> None:
    if arguments in (["stream"], ["audit"]):
        django.setup()
        print(json.dumps(stream() if arguments == ["stream"] else audit()))
        return
    results = Results()
    for database in arguments or ("sqlite", "postgresql"):
        for kind in KINDS_OF_DAY:
            small, large = (one_day(database, hands, kind, results) for hands in (SMALL, LARGE))
            name = f"{database}, {kind.name}: ten times the hands"
            results.add(name, "", large / small, LARGE / SMALL)
    results.finish()


if __name__ == "__main__":
    main(sys.argv[1:])
