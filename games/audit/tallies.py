"""The audit's sums over hands. They are whole numbers, so hours add up exactly into days.

`stored` gives each as JSON, by name. `read` also takes what the first release stored, in which
the counts of cards and categories were lists.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from operator import add, sub
from typing import Any, NamedTuple, Self

from games.engine.cards import JOKERS, STANDARD_DECK
from games.payouts.play_totals import PlayTotals
from games.stored_rows import HandRow, TransferRow

# The order of the first release's lists. It is a stored format, so it never changes.
_CATEGORIES_AS_LISTED = {
    "double-joker": (
        *("natural_royal_flush", "five_of_a_kind", "wild_royal_flush", "straight_flush"),
        *("four_of_a_kind", "full_house", "flush", "straight", "three_of_a_kind", "two_pairs"),
        "nothing",
    ),
    "caribbean-stud": (
        *("royal_flush", "straight_flush", "four_of_a_kind", "full_house", "flush", "straight"),
        *("three_of_a_kind", "two_pairs", "pair", "high_card"),
    ),
}


class LogRatios(NamedTuple):
    """Summed logarithms of the likelihood ratios of `luck_evidence`, in millionths."""

    too_high: tuple[int, ...] = (0, 0, 0, 0)
    too_low: tuple[int, ...] = (0, 0, 0)
    above_best_play: tuple[int, ...] = (0, 0, 0)

    @classmethod
    def read(cls, stored: Iterable[int]) -> Self:
        logs = tuple(stored)
        return cls(logs[:4], logs[4:7], logs[7:])

    def stored(self) -> list[int]:
        return [*self.too_high, *self.too_low, *self.above_best_play]

    def plus(self, other: Self) -> Self:
        return self.read(map(add, self.stored(), other.stored()))

    def minus(self, other: Self) -> Self:
        return self.read(map(sub, self.stored(), other.stored()))


@dataclass
class GameTally:
    """One game's play. The luck and the deals are only of hands that replay without a fault."""

    by_wager_cents: dict[int, PlayTotals] = field(default_factory=dict)
    luck: LogRatios = field(default_factory=LogRatios)
    deals: int = 0
    deals_with_a_wild_card: int = 0
    cards_dealt: Counter[str] = field(default_factory=Counter)
    # A new category takes hands from the old ones, so deals are counted apart for each set of
    # categories that the game has had.
    categories_dealt: dict[frozenset[str], Counter[str]] = field(default_factory=dict)

    @property
    def play(self) -> PlayTotals:
        return PlayTotals.sum(self.by_wager_cents.values())

    def add_play(self, wager_cents: int, play: PlayTotals) -> None:
        self.by_wager_cents[wager_cents] = self.by_wager_cents.get(wager_cents, PlayTotals()) + play

    def add(self, other: Self) -> None:
        for cents, play in other.by_wager_cents.items():
            self.add_play(cents, play)
        self.luck = self.luck.plus(other.luck)
        self.deals += other.deals
        self.deals_with_a_wild_card += other.deals_with_a_wild_card
        self.cards_dealt.update(other.cards_dealt)
        for counts in other.categories_dealt.values():
            self.count_categories(counts)

    def since(self, earlier: Self) -> Self:
        """Give what this running total has gained since it stood at `earlier`."""
        gained = type(self)(
            luck=self.luck.minus(earlier.luck),
            deals=self.deals - earlier.deals,
            deals_with_a_wild_card=self.deals_with_a_wild_card - earlier.deals_with_a_wild_card,
            cards_dealt=self.cards_dealt - earlier.cards_dealt,
        )
        for cents, play in self.by_wager_cents.items():
            if (more := play - earlier.by_wager_cents.get(cents, PlayTotals())).hands:
                gained.by_wager_cents[cents] = more
        for names, counts in self.categories_dealt.items():
            if dealt := counts - earlier.categories_dealt.get(names, Counter()):
                gained.count_categories({name: dealt[name] for name in names})
        return gained

    def count_categories(self, counts: Mapping[str, int]) -> None:
        """Add counts of the categories dealt.

        `counts` names every category that the game had, even one that was never dealt.
        """
        self.categories_dealt.setdefault(frozenset(counts), Counter()).update(counts)

    def stored(self) -> dict[str, Any]:
        return {
            "stakes": {str(cents): {**vars(play)} for cents, play in self.by_wager_cents.items()},
            "logs": self.luck.stored(),
            "deals": self.deals,
            "with_a_joker": self.deals_with_a_wild_card,
            "cards_dealt": self.cards_dealt,
            "categories_dealt": list(self.categories_dealt.values()),
        }

    @classmethod
    def read(cls, game: str, stored: Mapping[str, Any]) -> Self:
        tally = cls({int(cents): PlayTotals(**play) for cents, play in stored["stakes"].items()})
        if not stored.get("deals"):
            return tally
        if "categories" in stored:
            cards = dict(zip(STANDARD_DECK + JOKERS, stored["cards"], strict=False))
            categories = dict(zip(_CATEGORIES_AS_LISTED[game], stored["categories"], strict=True))
            stored = {**stored, "cards_dealt": cards, "categories_dealt": [categories]}
        tally.luck, tally.deals = LogRatios.read(stored["logs"]), stored["deals"]
        tally.deals_with_a_wild_card = stored["with_a_joker"]
        tally.cards_dealt.update(stored["cards_dealt"])
        for counts in stored["categories_dealt"]:
            tally.count_categories(counts)
        return tally


@dataclass
class Tally:
    """Everything that the audit sums over a stretch of time."""

    games: dict[str, GameTally] = field(default_factory=dict)
    players: dict[int, LogRatios] = field(default_factory=dict)
    moved_cents: Counter[str] = field(default_factory=Counter)  # by kind of transfer
    transfers: int = 0

    @property
    def play(self) -> PlayTotals:
        return PlayTotals.sum(game.play for game in self.games.values())

    def add(self, other: Self) -> None:
        for slug, game in other.games.items():
            self.games.setdefault(slug, GameTally()).add(game)
        for player_id, luck in other.players.items():
            self.players[player_id] = self.players.get(player_id, LogRatios()).plus(luck)
        self.moved_cents.update(other.moved_cents)
        self.transfers += other.transfers

    def add_money(self, settled: list[HandRow], transfers: list[TransferRow]) -> None:
        """Count what was staked, paid and moved, whether or not the hands replay."""
        alike = defaultdict(list)
        for hand in settled:
            alike[hand.record.game, hand.record.wager_cents].append(hand.record)
        for (game, wager_cents), records in alike.items():
            play = PlayTotals(
                hands=len(records),
                staked_cents=sum(record.stake_cents for record in records),
                paid_cents=sum(record.payout_cents for record in records),
            )
            self.games.setdefault(game, GameTally()).add_play(wager_cents, play)
        self.transfers += len(transfers)
        for transfer in transfers:
            self.moved_cents[transfer.kind] += transfer.amount_cents

    def games_since(self, earlier: Self) -> Self:
        """Give the games played since this running total stood at `earlier`."""
        games = {
            slug: game.since(earlier.games.get(slug, GameTally()))
            for slug, game in self.games.items()
        }
        return type(self)({slug: game for slug, game in games.items() if game.by_wager_cents})

    def stored(self) -> dict[str, Any]:
        return {
            "games": {slug: game.stored() for slug, game in self.games.items()},
            "players": {str(pk): luck.stored() for pk, luck in self.players.items()},
            "moved_cents": self.moved_cents,
            "transfers": self.transfers,
        }

    @classmethod
    def read(cls, stored: Mapping[str, Any]) -> Self:
        return cls(
            {slug: GameTally.read(slug, game) for slug, game in stored.get("games", {}).items()},
            {int(pk): LogRatios.read(logs) for pk, logs in stored.get("players", {}).items()},
            Counter(stored.get("moved_cents", {})),
            stored.get("transfers", 0),
        )
