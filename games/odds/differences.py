"""The deals that two pay tables play differently with five coins, counted over every deal.

The two machines must have the same deck and wild cards. A deal is played differently only if no
hold is best on both, so a tie is never a difference.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple, Self, TypeVar, cast

import numpy as np

from games.engine import Card, Cards, write_cards
from games.engine.cards import RANKS
from games.engine.draw_poker import HOLDS, MAX_COINS, Hold, Machine, PayTable
from games.odds.strategy.catalogue import STRATEGISTS
from games.odds.strategy.deals import Deals
from games.odds.strategy.draw_poker import DrawPokerStrategist
from games.odds.strategy.plays import Play
from games.odds.strategy.steps import Step
from games.odds.strategy.strategist import StrategyCard
from games.solver.distinct_hands import Hands, joined
from games.solver.draw_counts import every_deal
from games.solver.rank_sets import WILD, Floats, Ints

Key = TypeVar("Key")

HANDS_TO_DRILL = 300
_BATCH = 8192  # deals, as the values of every hold of every deal would fill the memory


class Side(NamedTuple):
    strategist: DrawPokerStrategist
    table: PayTable

    @classmethod
    def of(cls, game: str, table: PayTable) -> Self:
        return cls(cast("DrawPokerStrategist", STRATEGISTS[game]), table)

    def values(self, hands: Hands) -> Ints:
        return self.strategist.solver.hold_values(hands, self.table, MAX_COINS)


class KindOfDifference(NamedTuple):
    """The deals whose best plays are of the same two kinds. Each pair has the first side first."""

    plays: tuple[Play, Play]
    share: float  # of all deals
    cards: str  # an example
    holds: tuple[Hold, Hold]


class Differences(NamedTuple):
    share: float  # of all deals
    costs: tuple[float, float]  # on each side, of playing as on the other, as a share of all bets
    kinds: list[KindOfDifference]  # those that cost most first
    hands_to_drill: list[str]  # a sample, in which a deal is as likely as it is costly


class ChangedStep(NamedTuple):
    """A step that takes deals from a step of the usual card. Steps are counted from 1."""

    step: int
    usual_step: int
    cards: str  # an example
    hold: Hold
    usual_hold: Hold


def between(first: Side, second: Side) -> Differences:
    machine, solver = first.strategist.machine, first.strategist.solver
    all_deals = int(every_deal(machine).weights.sum())
    hands = _played_differently(first, second)
    if not len(hands.weights):
        return Differences(0.0, (0.0, 0.0), [], [])

    shares, deals = hands.weights / all_deals, _as_cards(machine, hands)
    one_bet = solver.common_ways * MAX_COINS
    first_costs, second_costs = (shares * each / one_bet for each in _costs(first, second, hands))
    at_stake = first_costs + second_costs

    holds, plays = [], []
    for strategist, table in (first, second):
        holds.append(strategist.solver.best_decisions(deals, table, MAX_COINS))
        plays.append(map(strategist.classify, deals, holds[-1]))
    kinds = []
    for pair, places, example in _grouped(zip(plays[0], plays[1], strict=True), at_stake):
        its_holds = holds[0][example], holds[1][example]
        share = float(shares[places].sum())
        kinds.append(KindOfDifference(pair, share, write_cards(deals[example]), its_holds))

    chances = at_stake / at_stake.sum()
    sample = np.random.default_rng(0).choice(len(deals), HANDS_TO_DRILL, p=chances)
    costs = float(first_costs.sum()), float(second_costs.sum())
    return Differences(float(shares.sum()), costs, kinds, [write_cards(deals[at]) for at in sample])


def changed_steps(
    usual: Side, now: Side, usual_card: StrategyCard, card: StrategyCard
) -> list[ChangedStep]:
    """Find where the card for another royal differs from the usual card, because of that royal.

    Two cards can also differ by the chances of their searches, and that is left out. So are the
    deals with a wild card, which a card always holds, and which then make no natural royal.
    """
    hands = _played_differently(usual, now)
    hands = _some(hands, (hands.ranks != WILD).all(axis=0))
    if not len(hands.weights):
        return []

    usual_values, values = usual.values(hands), now.values(hands)
    deals, every = Deals(now.strategist.machine, 0, hands, values), np.arange(len(hands.weights))
    before, after = (
        deals.follow([Step.read(step.rule) for step in each.steps if not step.wild])
        for each in (usual_card, card)
    )
    gains = values[after.hold, every] - values[before.hold, every]
    was_worse = usual_values[after.hold, every] < usual_values[before.hold, every]
    changed = np.flatnonzero((gains > 0) & was_worse)

    steps = zip(after.step[changed].tolist(), before.step[changed].tolist(), strict=True)
    found = []
    for (step, usual_step), _, at in _grouped(
        steps, (gains.astype(float) * hands.weights)[changed]
    ):
        deal = int(changed[at])
        hold, usual_hold = HOLDS[after.hold[deal]], HOLDS[before.hold[deal]]
        cards = write_cards(deals.cards(deal))
        found.append(ChangedStep(step + 1, usual_step + 1, cards, hold, usual_hold))
    return sorted(found, key=lambda each: (each.step, each.usual_step))


def _played_differently(first: Side, second: Side) -> Hands:
    every, parts = every_deal(first.strategist.machine), []
    for start in range(0, len(every.weights), _BATCH):
        batch = _some(every, slice(start, start + _BATCH))
        parts.append(_some(batch, _costs(first, second, batch)[0] > 0))
    return joined(parts)


def _costs(first: Side, second: Side, hands: Hands) -> tuple[Ints, Ints]:
    """Give what each deal gives up on each side, when it is played as is best on the other."""

    def on(own: Ints, other: Ints) -> Ints:
        given_up: Ints = own.max(axis=0) - (own * (other == other.max(axis=0))).max(axis=0)
        return given_up

    first_values, second_values = first.values(hands), second.values(hands)
    return on(first_values, second_values), on(second_values, first_values)


def _some(hands: Hands, which: slice | np.ndarray) -> Hands:
    return Hands(*(array[..., which] for array in hands))


def _grouped(keys: Iterable[Key], at_stake: Floats) -> list[tuple[Key, list[int], int]]:
    """Give each key with its places, and the one with most at stake. Costly groups come first."""
    groups: defaultdict[Key, list[int]] = defaultdict(list)
    for place, key in enumerate(keys):
        groups[key].append(place)
    in_order = sorted(groups.items(), key=lambda group: -at_stake[group[1]].sum())
    return [(key, places, places[at_stake[places].argmax()]) for key, places in in_order]


def _as_cards(machine: Machine, hands: Hands) -> list[Cards]:
    deals = []
    for ranks, suits in zip(hands.ranks.T.tolist(), hands.suits.T.tolist(), strict=True):
        pairs = zip(ranks, suits, strict=True)
        naturals = [Card(RANKS[rank] + "shcd"[suit]) for rank, suit in pairs if rank != WILD]
        deals.append((*naturals, *machine.wild_cards[: 5 - len(naturals)]))
    return deals
