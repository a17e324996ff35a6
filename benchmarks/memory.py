"""The memory of a site with two web workers, and what it writes at rest. It needs Linux.

The site is started new, and then has a day's use. This takes about ten minutes.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil

from benchmarks import costly_requests
from benchmarks.harness import Client, Results, Site, throwaway_site
from games.engine import GAMES
from tests.support.services import eventually
from tests.support.site import serving

AT_REST_MB, AT_THE_PEAK_MB = 400, 750
WRITTEN_A_DAY_MB = 225
HANDS_YESTERDAY, REST_SECONDS = 100_000, 180
CARDS = sum(1 + (len(rules.columns) > 1) for rules in GAMES.values())  # for five coins, and one
_WAITING = """
import django; django.setup()
from games.audit.models import Day, Report
from games.coach.models import StoredCards
from games.coach.grading import TO_GRADE
from games.payouts.services import TO_TOTAL
cards = StoredCards.objects.filter(cards__isnull=False).count()
is_busy = Report.objects.filter(finished_at=None) or TO_GRADE.has_work() or TO_TOTAL.has_work()
print([cards, Day.objects.count(), int(bool(is_busy))])
"""
_A_MANAGER = """
import django; django.setup()
from accounts.events import Actor
from accounts.models import User
from accounts.services import operators
operators.assign(Actor(), User.objects.create_user("manager"), operators.Role.MANAGER)
print(0)
"""


def site_processes() -> list[psutil.Process]:
    """Give `casino serve`, and all that it has started."""
    with suppress(psutil.Error):
        for child in psutil.Process().children():
            if "serve" in child.cmdline():
                return [child, *child.children(recursive=True)]
    return []


def megabytes() -> float:
    """Add up the proportional set sizes, in which a shared page counts once."""
    total = 0
    for process in site_processes():
        with suppress(psutil.Error):
            total += process.memory_full_info().pss
    return total / 1e6


@contextmanager
def peak_of(name: str, results: Results) -> Iterator[None]:
    readings, is_over = [], threading.Event()

    def read() -> None:
        while not is_over.wait(0.03):
            readings.append(megabytes())

    (reader := threading.Thread(target=read, daemon=True)).start()
    yield
    is_over.set()
    reader.join()
    results.add(f"at the peak of {name}", "", max(readings), AT_THE_PEAK_MB, "MB")


def wait_for_the_worker(site: Site, cards: int, days: int) -> None:
    def is_done() -> bool:
        time.sleep(5)
        made, sealed, is_busy = site.python("-c", _WAITING)
        return bool(made >= cards and sealed >= days and not is_busy)

    eventually(is_done, seconds=600)


def use_everything(site: Site, port: int) -> None:
    """Each request has a new connection, so that both web workers get some of each kind."""
    player, manager = (Client(port, each) for each in site.sessions("simulated-1", "manager"))
    pages = ["/", "/statistics/", "/hands/", "/hands.csv", "/account/data.json", "/api/schema/"]
    for game in GAMES:
        pages += [f"/{game}/{page}" for page in ("", "rules/", "strategy/")]
        pages += [f"/practice/?game={game}", f"/api/v1/games/{game}/practice/?reasons=true"]
    office = ["", "payouts/", "games/hand/", "games/game/", "audit/report/1/change/", "jackpot/"]
    for _ in range(6):
        for client, paths in (player, pages), (manager, [f"/admin/{each}" for each in office]):
            for path in paths:
                client.hang_up()
                client.fetch(path)
        player.hang_up()
        for game in ("double-joker", "caribbean-stud") * 200:
            player.play(game)
        player.fetch("/statistics/")
    manager.hang_up()
    for _ in range(2):
        player.fetch(costly_requests.a_long_sitting("double-joker", 19_999))
        manager.post_form("/admin/site/save/", {}, logo=costly_requests.largest_logo())


def bytes_written() -> int:
    return sum(each.io_counters().write_bytes for each in site_processes())


def main() -> None:
    results = Results()
    with (
        throwaway_site() as site,
        peak_of("a first start, with every game's cards", results),
        serving(site.folder, "--workers", "2", **site.settings),
    ):
        wait_for_the_worker(site, cards=CARDS, days=0)
        results.add("at rest, new", "", megabytes(), AT_REST_MB, "MB")
    with throwaway_site() as site:
        site.casino("simulate", "--hands", HANDS_YESTERDAY, "--seed", 1)
        site.python("-c", _A_MANAGER)
        with serving(site.folder, "--workers", "2", **site.settings) as server:
            with peak_of(f"an audit of {HANDS_YESTERDAY:,} hands", results):
                wait_for_the_worker(site, cards=0, days=1)
            wait_for_the_worker(site, cards=CARDS, days=1)
            with peak_of("use, with long plans and large logos", results):
                use_everything(site, server.port)
            wait_for_the_worker(site, cards=CARDS, days=1)
            with peak_of("a card, after that use", results):
                table = {"table": costly_requests.with_a_royal("double-joker", 5000)}
                owner = Client(server.port, *site.sessions("owner"))
                owner.post_form("/double-joker/strategy/own/", table)
                wait_for_the_worker(site, cards=CARDS + 1, days=1)
            with peak_of("an audit, after that use", results):
                manager = Client(server.port, *site.sessions("manager"))
                manager.post_form("/admin/audit/report/1/recheck/", {})
                wait_for_the_worker(site, cards=0, days=1)
            before = bytes_written()
            time.sleep(REST_SECONDS)
            a_day = (bytes_written() - before) * 86_400 / REST_SECONDS / 1e6
            results.add("at rest, after all that", "", megabytes(), AT_REST_MB, "MB")
            results.add("written at rest, in a day", "", a_day, WRITTEN_A_DAY_MB, "MB")
    results.finish()


if __name__ == "__main__":
    main()
