"""A tournament in the midst of the chaos. Run alone, this takes one of its host's steps."""

import json
import sys
from collections.abc import Iterator
from datetime import datetime
from typing import Any

import django

GAME, BET, HANDS = "double-joker", {"coin_cents": 25, "coins": 5, "lines": 3}, 100
PRIZES_CENTS = [100_00, 50_00, 25_00]


def open_it() -> str:
    """Start it with every member entered, and give its code."""
    from django.utils import timezone

    from accounts.events import Actor
    from accounts.models import User
    from games.tournaments import services as tournament_services
    from games.tournaments.models import Tournament

    tournament = Tournament(
        name="Chaos",
        game=GAME,
        unit_cents=BET["coin_cents"],
        units=BET["coins"],
        lines=BET["lines"],
        hands=HANDS,
        minutes=24 * 60,
        starts_at=timezone.now(),
        prizes_cents=PRIZES_CENTS,
    )
    tournament_services.create(Actor(), tournament)
    for member in User.objects.filter(is_simulated=False):
        tournament_services.enter(tournament, member.pk)
    return tournament.code


def close_it() -> bool:
    """End it and pay the prizes. Say whether that is done, since the database may be down."""
    from django.db import Error

    from accounts.events import Actor
    from accounts.refusals import CannotBeDone
    from games.tournaments import board, prizes
    from games.tournaments import services as tournament_services
    from games.tournaments.models import Tournament

    try:
        if not Tournament.objects.get().has_ended:
            tournament_services.end(Actor(), Tournament.objects.get())
        tournament = Tournament.objects.get()
        seen = prizes.fingerprint(board.work_out(tournament, {}).rows)
        prizes.confirm_and_pay(Actor(), tournament, seen)
    except (Error, CannotBeDone):
        return False
    return True


def results() -> dict[str, Any]:
    from games.tournaments.models import Result, Tournament

    rows = Result.objects.values(
        "entry__player", "entry__entered_at", "place", "hands", "score_cents", "prize_cents"
    )
    tournament = Tournament.objects.get()
    return {"ends_at": tournament.ends_at, "entrants": tournament.entries.count(), "rows": [*rows]}


def faults(stored: dict[str, Any], players: dict[str, Any]) -> Iterator[str]:
    """Work out the standings again from the players' hands, and look for each prize."""
    books_of = {books["id"]: books for books in players.values()}
    rows, ends_at = stored["rows"], datetime.fromisoformat(stored["ends_at"])
    for row in rows:
        # A guest whose sign-in was never answered has no session, and played nothing.
        books = books_of.get(row["entry__player"], {"hands": {}, "transfers": {}})
        entered_at = datetime.fromisoformat(row["entry__entered_at"])
        payouts = _payouts_that_count(books, entered_at, ends_at)
        paid = [cents for key, (cents, _) in books["transfers"].items() if key.startswith("prize:")]
        due = {
            "place": 1 + sum(other["score_cents"] > sum(payouts) for other in rows),
            "hands": len(payouts),
            "score_cents": sum(payouts),
            "prize_cents": sum(paid),
        }
        if not due.items() <= row.items():
            yield f"The standings have {row}, and the hands and transfers give {due}."
    if len(rows) != stored["entrants"]:
        yield f"There are {len(rows)} results for {stored['entrants']} entrants."
    yield from _prize_faults([row for row in rows if row["hands"]])


def _prize_faults(played: list[Any]) -> Iterator[str]:
    """Those who tie share the prizes of their places, to within a cent each."""
    for row in played:
        ahead = sum(other["score_cents"] > row["score_cents"] for other in played)
        tied = [other["prize_cents"] for other in played if other["place"] == row["place"]]
        if sum(tied) != sum(PRIZES_CENTS[ahead : ahead + len(tied)]) or max(tied) - min(tied) > 1:
            yield f"The prize is not that of its place: {row}."


def _payouts_that_count(books: Any, entered_at: datetime, ends_at: datetime) -> list[int]:
    def times(hand: Any) -> list[datetime]:
        """Give when it was dealt and ended. One that is still open did not end in time."""
        return [datetime.fromisoformat(at) if at else ends_at for at in books["times"][hand["id"]]]

    hands = sorted(books["hands"].values(), key=times)
    at_the_bet = [hand for hand in hands if (BET | {"game": GAME}).items() <= hand.items()]
    in_time = [hand for hand in at_the_bet if entered_at <= times(hand)[0] < ends_at]
    return [hand["payout_cents"] for hand in in_time[:HANDS] if times(hand)[1] < ends_at]


if __name__ == "__main__":
    django.setup()
    step = {"open": open_it, "close": close_it, "results": results}[sys.argv[1]]
    print(json.dumps(step(), default=str))
