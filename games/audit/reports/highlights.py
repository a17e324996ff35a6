"""A report's highlights: who played, who won, and the best hands.

Players, games and categories are stored by id or code, and named only when the report is read.
"""

from collections import Counter
from heapq import nlargest
from typing import Any, TypedDict

from games.engine import jackpot
from games.engine.hands import HandTotal, best_line
from games.stored_rows import HandRow, MeterEntry

BUSIEST, WINNERS, BEST_HANDS = 5, 3, 3


class BestHand(TypedDict):
    id: str
    player: int
    game: str
    category: str
    stake_cents: int
    payout_cents: int


class Highlights:
    def __init__(self) -> None:
        self._hands: Counter[int] = Counter()  # by player
        self._net_cents: Counter[int] = Counter()
        self._best_hands: list[BestHand] = []

    def add(self, sound: list[HandRow]) -> None:
        wins = []
        for hand in sound:
            total = hand.record.total
            self._hands[hand.player_id] += 1
            self._net_cents[hand.player_id] += hand.record.net_cents  # side bets are added apart
            if total.is_a_win:
                wins.append((total.merit, hand))
        self._keep_the_best([_described(hand) for _, hand in nlargest(BEST_HANDS, wins)])

    def add_side_bets(self, entries: list[MeterEntry]) -> None:
        for entry in entries:
            if player_id := entry.player_id:
                self._hands[player_id] += 0  # their hand may end in another hour
                self._net_cents[player_id] += entry.movement.payout_cents - jackpot.STAKE_CENTS

    def merge(self, stored: dict[str, Any]) -> None:
        for player_id, (hands, net_cents) in stored.get("results", {}).items():
            self._hands[int(player_id)] += hands
            self._net_cents[int(player_id)] += net_cents
        self._keep_the_best(stored.get("best_hands", []))

    def stored(self) -> dict[str, Any]:
        results = {pk: [hands, self._net_cents[pk]] for pk, hands in self._hands.items()}
        return {"results": results, "best_hands": self._best_hands}

    def of_the_day(self) -> dict[str, Any]:
        players = [
            {"player": player_id, "hands": hands, "net_cents": self._net_cents[player_id]}
            for player_id, hands in sorted(self._hands.items(), key=str)
        ]
        played = [each for each in players if each["hands"]]
        ahead = [each for each in players if each["net_cents"] > 0]
        return {
            "busiest": nlargest(BUSIEST, played, key=lambda each: each["hands"]),
            "winners": nlargest(WINNERS, ahead, key=lambda each: each["net_cents"]),
            "best_hands": self._best_hands,
        }

    def _keep_the_best(self, others: list[BestHand]) -> None:
        self._best_hands = nlargest(BEST_HANDS, self._best_hands + others, key=_merit)


def _described(hand: HandRow) -> BestHand:
    return {
        "id": hand.id,
        "player": hand.player_id,
        "game": hand.record.game,
        "category": best_line(hand.record.every_line()).category,
        "stake_cents": hand.record.total.stake_cents,
        "payout_cents": hand.record.total.payout_cents,
    }


def _merit(hand: BestHand) -> tuple[float, int]:
    return HandTotal(hand["stake_cents"], hand["payout_cents"]).merit
