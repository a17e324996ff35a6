"""A day's audit by two Celery workers against one, on PostgreSQL. This takes five minutes.

The target of 1.6 × is for four cores or more: PostgreSQL works beside each of them.
"""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack

import django
import psutil

from benchmarks.audit import yesterday
from benchmarks.harness import Results, Site, throwaway_site
from tests.support import services
from tests.support.site import CASINO, environment

HANDS, TURNS = 300_000, 2


def wait_for_the_workers() -> dict[str, float]:
    """Ask for a check of yesterday, and time it until they have finished its report."""
    from casino.celery import app
    from games.audit import services as audit_services
    from games.audit import tasks
    from games.audit.models import Report

    report, started = audit_services.begin_recheck(yesterday()), time.perf_counter()
    psutil.cpu_percent()
    app.send_task(tasks.audit.name)
    while Report.objects.filter(pk=report.pk, finished_at=None).exists():
        time.sleep(0.2)
    busy_cores = psutil.cpu_percent() / 100 * (os.cpu_count() or 1)
    return {"seconds": time.perf_counter() - started, "busy_cores": busy_cores}


def audit_with(site: Site, workers: int) -> tuple[float, float]:
    env = environment(site.folder, **site.settings)
    with ExitStack() as running:
        for _ in range(workers):
            running.enter_context(
                services.Service(
                    [*CASINO, "worker"], signal.SIGKILL, env=env, stderr=subprocess.DEVNULL
                )
            )
        time.sleep(5)  # for them to start
        timed = site.python("-m", "benchmarks.audit_workers", "wait")
    return timed["seconds"], timed["busy_cores"]


def main(arguments: list[str]) -> None:
    if arguments == ["wait"]:
        django.setup()
        print(json.dumps(wait_for_the_workers()))
        return
    results = Results()
    with throwaway_site("postgresql") as site, services.redis() as redis:
        site.settings["REDIS_URL"] = redis.url
        site.casino("simulate", "--hands", HANDS, "--seed", 1)
        site.casino("audit")
        turns = [[audit_with(site, workers) for workers in (1, 2)] for _ in range(TURNS)]
    one, two = map(min, zip(*turns, strict=True))
    for name, (seconds, busy) in {"one worker": one, "two workers": two}.items():
        results.note(name, f"{seconds:.1f} s, with {busy:.2f} of {os.cpu_count()} cores busy")
    results.add_floor(f"{HANDS:,} hands, two workers against one", "", one[0] / two[0], 1.6)
    results.finish()


if __name__ == "__main__":
    main(sys.argv[1:])
