"""A room of 100 at one address, on SQLite with default settings. This takes three minutes."""

import json
import random
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from statistics import median, quantiles

from benchmarks.harness import Client, Results, throwaway_site, visit
from benchmarks.play import spread
from tests.support.site import serving

GAME, PEOPLE = "double-joker", 100
JOINING_SECONDS, PLAYING_SECONDS, SECONDS_A_HAND = 50, 60, 6
PHONES_WAIT, BOARD_WAITS = 1.25, 1.0  # between two readings, as the pages do
MAKE_A_TOURNAMENT = f"""
import django; django.setup()
import json
from accounts.events import Actor
from games.tournaments.forms import TournamentForm
from games.tournaments import services
form = TournamentForm({{"name": "Benchmark", "game": "{GAME}"}})
assert form.is_valid(), form.errors
services.create(Actor(), form.tournament)
print(json.dumps(form.tournament.code))
"""
CARDS_TO_MAKE = """
import django; django.setup()
from games.coach.models import StoredCards
from games.engine import GAMES
cards = sum(1 + (len(rules.columns) > 1) for rules in GAMES.values())
print(max(0, cards - StoredCards.objects.filter(cards__isnull=False).count()))
"""


class Room:
    def __init__(self, port: int, code: str) -> None:
        self.port, self.code = port, code
        self.begins_at = time.perf_counter()
        self.ends_at = self.begins_at + JOINING_SECONDS + PLAYING_SECONDS
        self.joined_at: list[float] = []
        self.hand_seconds: list[float] = []
        self.played_at: list[float] = []
        # For each screen, when each reading came, and the hands that it counted.
        self.screens: list[list[tuple[float, int]]] = []

    def join(self, name: str) -> str:
        """Open the link, send its form, and open the game. Give the session."""
        link = f"/t/{self.code}/"
        steps = (link, None, 200), (link, f"name={name}", 302), (f"/{GAME}/", None, 200)
        session = visit(self.port, *steps)
        self.joined_at.append(time.perf_counter())
        return session

    def watch(self, session: str, wait_seconds: float) -> None:
        screen = Client(self.port, session)
        readings: list[tuple[float, int]] = []
        self.screens.append(readings)
        while time.perf_counter() < self.ends_at:
            state = json.loads(screen.fetch(f"/api/v1/tournaments/{self.code}/"))
            readings.append((time.perf_counter(), sum(row["hands"] for row in state["standings"])))
            time.sleep(wait_seconds)

    def take_part(self, number: int, threads: ThreadPoolExecutor) -> None:
        time.sleep(JOINING_SECONDS * number / PEOPLE)
        session = self.join(f"Phone{number}")
        watching = threads.submit(self.watch, session, PHONES_WAIT)
        phone, chance = Client(self.port, session), random.Random(number)
        while True:
            time.sleep(SECONDS_A_HAND * chance.uniform(0.7, 1.3))
            if (started := time.perf_counter()) > self.ends_at:
                return watching.result()
            phone.hang_up()  # the server closes a connection that has been idle
            phone.play(GAME, coins=5)
            self.played_at.append(time.perf_counter())
            self.hand_seconds.append(time.perf_counter() - started)

    def oldest_standings(self) -> float:
        """Give the longest that any screen went on lacking a hand that had been played."""
        played_at = sorted(self.played_at)
        return max(
            next_at - played_at[counted]
            for readings in self.screens
            for (_, counted), (next_at, _) in pairwise(readings)
            if counted < len(played_at)
        )


def seconds_alone(player: Client) -> list[float]:
    times = []
    for _ in range(200):
        started = time.perf_counter()
        player.play(GAME, coins=5)
        times.append(time.perf_counter() - started)
    return times


def main() -> None:
    results = Results()
    with throwaway_site() as site, serving(site.folder) as server:
        while site.python("-c", CARDS_TO_MAKE):  # a new site's worker makes these as it opens
            time.sleep(5)
        alone = Client(server.port, *site.sessions("alone"))
        before = seconds_alone(alone)
        room = Room(server.port, site.python("-c", MAKE_A_TOURNAMENT))
        with ThreadPoolExecutor(2 * PEOPLE + 1) as threads:
            work = [threads.submit(room.take_part, number, threads) for number in range(PEOPLE)]
            for each in [threads.submit(room.watch, "", BOARD_WAITS), *work]:
                each.result()
        alone.hang_up()
        usual = median(before + seconds_alone(alone))
    results.add(f"{PEOPLE} people join", "no error", max(room.joined_at) - room.begins_at, 60, "s")
    results.add("the oldest standings on any screen", "", room.oldest_standings(), 3, "s")
    measured = (
        f"{len(room.hand_seconds):,} hands, {spread(room.hand_seconds)}; {usual * 1e3:.1f} ms"
    )
    slow = quantiles(room.hand_seconds, n=100)[98]
    results.add("a hand's p99, against its p50 alone", measured, slow / usual, 5)
    results.finish()


if __name__ == "__main__":
    main()
