"""A hand beside four visitors who loop on one address, for every address of the site.

It takes about twelve minutes. Words given as arguments choose the addresses whose names have them.
There is one web worker, so the visitors always share the player's process.
"""

import multiprocessing
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from statistics import median
from typing import Any

from benchmarks import costly_requests
from benchmarks.costly_requests import ENTRANT, MANAGER, STRANGER, Loop
from benchmarks.full_tournament import GAME
from benchmarks.harness import Client, Results, Site, throwaway_site
from tests.support.site import serving

VISITORS = 4
WARM_UP_SECONDS, SECONDS, PATIENCE_SECONDS = 0.5, 2, 8
LOBBY = costly_requests.get(ENTRANT, "/")


class Room:
    def __init__(self, site: Site, port: int, entrant: str) -> None:
        strangers = [f"stranger{number}" for number in range(VISITORS)]
        player, manager, own, *others = site.sessions("player", "manager", entrant, *strangers)
        self.port, self.player = port, Client(port, player)
        self.sessions = {STRANGER: others, MANAGER: [manager], ENTRANT: [own], "": [""]}

    def beside(self, loop: Loop) -> tuple[list[float], list[float]]:
        """Give the seconds of each hand, and of each of the visitors' requests."""
        # The visitors have a process of their own, so that they do not slow the player's client.
        forking = multiprocessing.get_context("fork")
        answers, sender = forking.Pipe(duplex=False)
        until = time.monotonic() + WARM_UP_SECONDS + SECONDS
        visitors = forking.Process(target=self._visit, args=[loop, until, sender])
        visitors.start()
        sender.close()
        time.sleep(WARM_UP_SECONDS)
        self.player.hang_up()
        hands = []
        while (started := time.monotonic()) < until:
            self.player.play(GAME)
            hands.append(time.monotonic() - started)
        requests = answers.recv()
        visitors.join()
        return hands, requests

    def _visit(self, loop: Loop, until: float, sender: Any) -> None:
        def keep_asking(session: str) -> None:
            visitor = Client(self.port, session)
            while (started := time.monotonic()) < until:
                loop.ask(visitor)
                times.append(time.monotonic() - started)

        times: list[float] = []
        threads, sessions = ThreadPoolExecutor(VISITORS), self.sessions[loop.who] * VISITORS
        loops = [threads.submit(keep_asking, session) for session in sessions[:VISITORS]]
        # A download may go on for minutes. Whoever is still waiting hangs up as this process ends.
        for done in wait(loops, until + PATIENCE_SECONDS - time.monotonic()).done:
            done.result()
        sender.send(times or [PATIENCE_SECONDS + SECONDS])
        os._exit(0)


def measure(site: Site, found: dict[str, Any], words: list[str], results: Results) -> None:
    routes = site.python("-m", "benchmarks.costly_requests")
    loops = dict(costly_requests.plain(found, routes)) | costly_requests.costliest(found)
    chosen = [name for name in loops if not words or any(word in name for word in words)]
    with serving(site.folder, "--web-only", **site.settings) as server:
        room, lobby = Room(site, server.port, found["entrant"]), []
        for number, name in enumerate(chosen):
            if number % 8 == 0:
                lobby.append(median(room.beside(LOBBY)[0]))
            hands, requests = room.beside(loops[name])
            usual = median(lobby[-3:])
            measured = (
                f"{1000 * median(hands):.0f} ms against {1000 * usual:.0f}; "
                f"slowest {1000 * max(hands):.0f}; a visitor's {1000 * min(requests):.0f}"
            )
            results.add(name, measured, median(hands) / usual, 2)


def main(words: list[str]) -> None:
    results = Results()
    with throwaway_site() as site:
        found = site.python("-m", "benchmarks.full_tournament", "1000")
        site.casino("audit")
        measure(site, found, words, results)
    results.finish()


if __name__ == "__main__":
    main(sys.argv[1:])
