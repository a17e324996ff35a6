"""A hand beside stalled clients, and beside `casino regrade`, against a hand alone.

Name the databases to run on. This takes about two minutes a database.
"""

import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from benchmarks.harness import Client, Results, throwaway_site
from benchmarks.play import GAME, spread
from tests.support import stalling
from tests.support.site import serving

HANDS_STORED = 100_000
UPLOADS, DOWNLOADS = 200, 20
SECONDS = 10


def hands(client: Client, until: Callable[[], bool]) -> list[float]:
    client.hang_up()
    times = []
    while not until():
        started = time.perf_counter()
        client.play(GAME)
        times.append(time.perf_counter() - started)
    return times


def after(seconds: float) -> Callable[[], bool]:
    deadline = time.perf_counter() + seconds
    return lambda: time.perf_counter() > deadline


def measure(database: str, results: Results) -> None:
    with throwaway_site(database) as site:
        site.casino("simulate", "--hands", HANDS_STORED, "--players", 5)
        player, exporter = site.sessions("player", "simulated-1")
        with serving(site.folder, "--web-only", **site.settings) as server:
            client = Client(server.port, player)
            hands(client, after(2))
            alone = hands(client, after(SECONDS))
            results.note(f"{database}: a hand alone", spread(alone))

            stalled = [stalling.upload(server.port, player) for _ in range(UPLOADS)]
            stalled += [stalling.download(server.port, exporter) for _ in range(DOWNLOADS)]
            for moment in ("as they arrive", "once they have stalled"):
                beside = hands(client, after(SECONDS))
                ratio = median(beside) / median(alone)
                results.add(f"{database}: {moment}", spread(beside), ratio, 2)
            for connection in stalled:
                connection.close()

            with ThreadPoolExecutor(1) as thread:
                beside = hands(client, thread.submit(site.casino, "regrade").done)
            slowest = f"{spread(beside)}, slowest {1000 * max(beside):.0f} ms"
            results.add(f"{database}: beside regrade", slowest, max(beside) / median(alone), 50)


if __name__ == "__main__":
    results = Results()
    for database in sys.argv[1:] or ("sqlite", "postgresql"):
        measure(database, results)
    results.finish()
