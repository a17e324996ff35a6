"""The deals that two pay tables play differently with five coins, counted over every deal.

The two machines must have the same deck and wild cards. A deal is played differently only if no
hold is best on both, so a tie is never a difference.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple, Self, TypeVar, cast

import numpy as np

from games.engine import write_cards
from games.engine.draw_poker import HOLDS, MAX_COINS, Hold, PayTable
from games.odds.strategy.catalogue import STRATEGISTS
from games.odds.strategy.deals import Deals
from games.odds.strategy.draw_poker import DrawPokerStrategist
from games.odds.strategy.plays import Play
from games.odds.strategy.steps import Step
from games.odds.strategy.strategist import StrategyCard
from games.solver.distinct_hands import Hands, joined
from games.solver.draw_counts import cards_of_a_deal, every_deal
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

    shares = hands.weights / all_deals
    deals = [cards_of_a_deal(machine, hands, number) for number in range(len(shares))]
    one_bet = solver.common_ways * MAX_COINS
    given_up = np.concatenate([_costs(first, second, each) for each in _batches(hands)], axis=1)
    first_costs, second_costs = shares * given_up / one_bet
    at_stake = first_costs + second_costs

    holds, plays = [], []
    for strategist, table in (first, second):
        batches = (deals[start : start + _BATCH] for start in range(0, len(deals), _BATCH))
        best = (strategist.solver.best_decisions(each, table, MAX_COINS) for each in batches)
        holds.append([*chain.from_iterable(best)])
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

    Two cards can also differ by the chances of their searches, and that is left out.
    """
    hands = _played_differently(usual, now)
    found: list[ChangedStep] = []
    wild_cards = (hands.ranks == WILD).sum(axis=0)
    for wild in np.unique(wild_cards).tolist():
        alike = hands.some(wild_cards == wild)
        deals = Deals(now.strategist.machine, wild, alike, now.values(alike))
        found += _changes_among(deals, usual.values(alike)[deals.first_hold :], usual_card, card)
    return sorted(found, key=lambda each: (each.step, each.usual_step))


def _changes_among(
    deals: Deals, usual_values: Ints, usual_card: StrategyCard, card: StrategyCard
) -> Iterator[ChangedStep]:
    (usual_steps, usual_holds), (steps, holds) = _follow(deals, usual_card), _follow(deals, card)
    every = np.arange(len(holds))
    gains = deals.values[holds, every] - deals.values[usual_holds, every]
    was_worse = usual_values[holds, every] < usual_values[usual_holds, every]
    changed = np.flatnonzero((gains > 0) & was_worse)

    pairs = zip(steps[changed].tolist(), usual_steps[changed].tolist(), strict=True)
    for pair, _, example in _grouped(pairs, (gains.astype(float) * deals.hands.weights)[changed]):
        deal = int(changed[example])
        hold, usual_hold = (HOLDS[deals.first_hold + each[deal]] for each in (holds, usual_holds))
        yield ChangedStep(*pair, write_cards(deals.cards(deal)), hold, usual_hold)


def _follow(deals: Deals, card: StrategyCard) -> tuple[Ints, Ints]:
    """Give the number on the card of the step that decides each deal, and the index of its hold."""
    numbers = [number for number, step in enumerate(card.steps, 1) if step.wild == deals.wild]
    followed = deals.follow([Step.read(card.steps[number - 1].rule) for number in numbers])
    return np.array(numbers)[followed.step], followed.hold


def _played_differently(first: Side, second: Side) -> Hands:
    batches = _batches(every_deal(first.strategist.machine))
    return joined([each.some(_costs(first, second, each)[0] > 0) for each in batches])


def _batches(hands: Hands) -> Iterator[Hands]:
    for start in range(0, len(hands.weights), _BATCH):
        yield hands.some(slice(start, start + _BATCH))


def _costs(first: Side, second: Side, hands: Hands) -> tuple[Ints, Ints]:
    """Give what each deal gives up on each side, when it is played as is best on the other."""

    def on(own: Ints, other: Ints) -> Ints:
        given_up: Ints = own.max(axis=0) - (own * (other == other.max(axis=0))).max(axis=0)
        return given_up

    first_values, second_values = first.values(hands), second.values(hands)
    return on(first_values, second_values), on(second_values, first_values)


def _grouped(keys: Iterable[Key], at_stake: Floats) -> list[tuple[Key, list[int], int]]:
    """Give each key with its places, and the one with most at stake. Costly groups come first."""
    groups: defaultdict[Key, list[int]] = defaultdict(list)
    for place, key in enumerate(keys):
        groups[key].append(place)
    in_order = sorted(groups.items(), key=lambda group: -at_stake[group[1]].sum())
    return [(key, places, places[at_stake[places].argmax()]) for key, places in in_order]
