"""Do pages and bets slow down as hands pile up? Name the databases to run on.

Three sites hold a month of simulated play each, and are asked in turns, so that a busy moment of
the machine falls on all. This takes about ten minutes a database.
"""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from statistics import median
from typing import NamedTuple

from benchmarks.harness import Client, Results, throwaway_site
from tests.support.site import serving

FEW, SOME, MANY = 1_000, 100_000, 1_000_000

_BUSIEST = """
import django; django.setup()
import json
from django.db import connection
from django.db.models import Sum
from accounts.services import operators
from accounts.events import Actor
from accounts.models import User
operators.assign(Actor(), User.objects.create_user("manager"), operators.Role.MANAGER)
if connection.vendor == "postgresql":
    connection.cursor().execute("VACUUM ANALYZE")  # as autovacuum would have, over a month
player = User.objects.annotate(n=Sum("totals__hands", default=0)).latest("n")
print(json.dumps([player.pk, player.username]))
"""


class Filled(NamedTuple):
    manager: Client
    player: Client  # the one with the most hands
    player_id: int


def _office(path: str) -> Callable[[Filled], object]:
    return lambda site: site.manager.fetch(f"/admin/{path.format(id=site.player_id)}")


OFFICE = {
    "first page": _office(""),
    "payout review by day": _office("payouts/"),
    "payout review by category": _office("payouts/?by=category"),
    "hand log": _office("games/hand/"),
    "hand log of a player": _office("games/hand/?q=%23{id}"),
    "player's page": _office("accounts/user/{id}/change/"),
}
# Each beside the plain list that it narrows or sorts, on the largest site.
NARROWED = {
    "hand search that matches every player": ("games/hand/", "?q=simulated"),
    "hand search that matches 11 players": ("games/hand/", "?q=ted-19"),
    "transfers of a rare kind": ("accounts/transfer/", "?kind=grant"),
    "transfers of a kind never made": ("accounts/transfer/", "?kind=refund"),
    "transfers of a common kind": ("accounts/transfer/", "?kind=payout"),
    "players by result": ("accounts/user/", "?sort=winners"),
}
PLAY: dict[str, Callable[[Filled], object]] = {
    "first page of history": lambda site: site.player.fetch("/hands/"),
    "a hand": lambda site: site.player.play("double-joker"),
}


@contextmanager
def filled(database: str, hands: int, results: Results, *options: str) -> Iterator[Filled]:
    with throwaway_site(database) as site:
        players = min(200, hands // 100)  # so that the busiest has a full page of history
        month = "--hands", hands, "--players", players, "--days", 30, "--seed", 1, *options
        results.note(
            f"{database}: {hands:,} hands simulated", f"{site.casino('simulate', *month):.0f} s"
        )
        player_id, name = site.python("-c", _BUSIEST)
        with serving(site.folder, "--web-only", **site.settings) as server:
            clients = (Client(server.port, each) for each in site.sessions("manager", name))
            yield Filled(next(clients), next(clients), player_id)


def in_turns(ask: Callable[[Filled], object], sites: list[Filled], turns: int) -> list[float]:
    """Each site's median, in milliseconds."""
    times: list[list[float]] = [[] for _ in sites]
    for client in (client for site in sites for client in (site.manager, site.player)):
        client.hang_up()  # the server closes a connection that has been idle
    for _ in range(turns):
        for site, its_times in zip(sites, times, strict=True):
            started = time.perf_counter()
            ask(site)
            its_times.append(1000 * (time.perf_counter() - started))
    return [*map(median, times)]


def main(databases: list[str]) -> None:
    results = Results()
    for database in databases or ("sqlite", "postgresql"):
        with ExitStack() as stack:
            sites = {
                n: stack.enter_context(filled(database, n, results)) for n in (MANY, SOME, FEW)
            }
            for measures, fewer, turns, at_most in ((OFFICE, SOME, 31, 2), (PLAY, FEW, 301, 1.2)):
                for name, ask in measures.items():
                    large, small = in_turns(ask, [sites[MANY], sites[fewer]], turns)
                    measured = f"{large:.1f} ms against {small:.1f} ms with {fewer:,} hands"
                    results.add(f"{database}: {name}", measured, large / small, at_most)
            for name, (plain, query) in NARROWED.items():
                asks = _office(plain + query), _office(plain)
                turns_ms = [[in_turns(ask, [sites[MANY]], 1)[0] for ask in asks] for _ in range(31)]
                narrowed, whole = map(median, zip(*turns_ms, strict=True))
                measured = f"{narrowed:.1f} ms against {whole:.1f} ms for the plain list"
                results.add(f"{database}: {name}", measured, narrowed / whole, 2)
    results.finish()


if __name__ == "__main__":
    main(sys.argv[1:])
