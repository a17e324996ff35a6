"""Who played, who won, and the best hands. Players are kept by id, and named when it is read."""

from collections import defaultdict
from heapq import nlargest
from typing import Any

from games.audit.tallies import Tally, add
from games.engine import GAMES
from games.stored_rows import HandRow

BUSIEST, WINNERS, BEST_HANDS = 5, 3, 3


class Highlights:
    def __init__(self) -> None:
        self.results: Tally = {}  # each player's hands and net cents
        self.best_hands: list[dict[str, Any]] = []

    def see(self, sound: list[HandRow]) -> None:
        sums: defaultdict[int, list[int]] = defaultdict(lambda: [0, 0])
        wins = []
        for hand in sound:
            net_cents, totals = (
                hand.record.payout_cents - hand.record.stake_cents,
                sums[hand.player_id],
            )
            totals[0] += 1
            totals[1] += net_cents
            if net_cents > 0:
                wins.append((hand.record.payout_cents / hand.record.stake_cents, net_cents, hand))
        best = [_described(hand) for *_, hand in nlargest(BEST_HANDS, wins)]
        self.merge({"results": {str(pk): each for pk, each in sums.items()}, "best_hands": best})

    def merge(self, stored: dict[str, Any]) -> None:
        add(self.results, stored.get("results", {}))
        both = self.best_hands + stored.get("best_hands", [])
        self.best_hands = nlargest(BEST_HANDS, both, key=_merit)

    def stored(self) -> dict[str, Any]:
        return {"results": self.results, "best_hands": self.best_hands}

    def of_the_day(self) -> dict[str, Any]:
        players = [
            {"player": int(player), "hands": hands, "net_cents": net_cents}
            for player, (hands, net_cents) in sorted(self.results.items())
        ]
        ahead = [each for each in players if each["net_cents"] > 0]
        return {
            "busiest": nlargest(BUSIEST, players, key=lambda each: each["hands"]),
            "winners": nlargest(WINNERS, ahead, key=lambda each: each["net_cents"]),
            "best_hands": self.best_hands,
        }


def _described(hand: HandRow) -> dict[str, Any]:
    record, rules = hand.record, GAMES[hand.record.game]
    return {
        "id": hand.id,
        "player": hand.player_id,
        "game": rules.name,
        "title": rules.categories(record.category).label,
        "stake_cents": record.stake_cents,
        "payout_cents": record.payout_cents,
    }


def _merit(hand: dict[str, Any]) -> tuple[float, int]:
    """The best hand is the one that paid most for its stake."""
    return hand["payout_cents"] / hand["stake_cents"], hand["payout_cents"]
