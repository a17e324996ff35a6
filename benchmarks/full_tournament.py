"""Fill a site with a running tournament of 500, who have each played so many hands.

    python -m benchmarks.full_tournament HANDS

The site also gets a manager and a shared hand. This prints what the benchmarks need to find them.
"""

import json
import sys
from datetime import timedelta
from itertools import cycle, islice
from typing import Any

import django

GAME = "double-joker"


def simulate(entrants: int, hands: int, wager: Any) -> None:
    from casino.simulation.play import Simulation
    from casino.simulation.players import GameHabit, Player

    class AllAlike(Simulation):
        """Everyone plays in turn, at one bet."""

        def _play(self, first: int, turns: list[Player]) -> None:
            in_turn = islice(cycle(self.players), first % entrants, None)
            super()._play(first, list(islice(in_turn, len(turns))))

        def _sign_up(self) -> list[Player]:
            self.players = super()._sign_up()
            for player in self.players:
                player.habits = [GameHabit(GAME, [wager])]
            return self.players

    AllAlike(entrants * hands, entrants, day_count=1, seed=1).run(lambda _: None)


def fill(hands: int) -> dict[str, Any]:
    from django.utils import timezone

    from accounts.events import Actor
    from accounts.models import User
    from accounts.services import operators
    from casino.management.database import prepare_to_run
    from games.engine import Wager
    from games.sharing.models import SharedHand
    from games.tournaments import scores
    from games.tournaments.models import MOST_ENTRANTS, Entry, Tournament

    prepare_to_run(may_upgrade=True)
    now, wager = timezone.now(), Wager(25, 5)
    simulate(MOST_ENTRANTS, hands, wager)
    starts_at = now - timedelta(days=2)
    tournament = Tournament(name="At the limit", game=GAME, hands=hands, minutes=3 * 24 * 60)
    tournament.starts_at, tournament.ends_at = starts_at, now + timedelta(days=1)
    tournament.wager, tournament.prizes_cents = wager, [500_00, 400_00, 300_00, 200_00, 100_00]
    tournament.save()
    players = list(User.objects.order_by("pk"))
    Entry.objects.bulk_create(
        Entry(tournament=tournament, player=player, number=number, entered_at=starts_at)
        for number, player in enumerate(players, start=1)
    )
    scores.catch_up()
    operators.assign(Actor(), User.objects.create_user("manager"), operators.Role.MANAGER)
    shared = [SharedHand.objects.create(hand=hand) for hand in players[0].hands.all()[:50]]
    return {
        "code": tournament.code,
        "entrant": players[0].username,
        "player_id": players[0].pk,
        "hand_id": str(shared[0].hand_id),
        "tokens": [each.token for each in shared],
    }


if __name__ == "__main__":
    django.setup()
    print(json.dumps(fill(int(sys.argv[1]))))
