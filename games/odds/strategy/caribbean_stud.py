"""Strategy for Caribbean Stud.

Under any pay table a pair is worth a bet, and less than ace-king is not. So a card only has to
say how good an ace-king must be, against each of four kinds of up card.
"""

import random
from collections.abc import Callable
from fractions import Fraction
from itertools import combinations, cycle

import numpy as np

from games.engine import Card, Cards, write_cards
from games.engine.cards import ACE, KING, QUEEN, RANKS
from games.engine.caribbean_stud import ACE_KING, Action, Category, PayTable, strength
from games.odds.strategy.plays import Kind, Play
from games.odds.strategy.strategist import (
    ANY_ACE_KING,
    SIZES,
    CardStep,
    Note,
    Strategist,
    StrategyCard,
    UpCard,
    WorstHand,
)
from games.solver.caribbean_stud import CaribbeanStudSolver
from games.solver.stud_deals import Deals, strengths

Ranks = tuple[int, ...]  # the three cards beside the ace and the king, from the highest

_FITS: dict[UpCard, Callable[[int, Ranks], bool]] = {
    UpCard.MATCHES: lambda up, rest: up in rest,
    UpCard.ACE_OR_KING: lambda up, rest: up >= KING,
    UpCard.BELOW_THE_FOURTH: lambda up, rest: up < rest[1],
    UpCard.ANY: lambda up, rest: True,
}
_NEVER = (ACE,)
_LEAST: list[Ranks] = [
    *(_NEVER, ANY_ACE_KING),
    *((rank,) for rank in range(QUEEN, 4, -1)),
    *combinations(range(QUEEN, 2, -1), 2),
]
_BET_A_PAIR = CardStep("9c 9d Kh 7s 3c Ad", Action.BET.value, {})
_FOLD_THE_REST = CardStep("Ad Qc 9h 6s 3d 5c", Action.FOLD.value, {})
_PLAYS = {
    Action.BET: (Kind.BET_PAIR, Kind.BET_ACE_KING, Kind.BET_LESS),
    Action.FOLD: (Kind.FOLD_PAIR, Kind.FOLD_ACE_KING, Kind.FOLD_LESS),
}


class StudStrategist(Strategist[PayTable, Action]):
    solver: CaribbeanStudSolver

    def __init__(self, solver: CaribbeanStudSolver) -> None:
        self.solver = solver

    def make_cards(self, table: PayTable, coins: int) -> dict[str, StrategyCard]:
        gains, all_ways = self.solver.gains_of_betting(table)
        known = strengths()
        first_pair = known.categories.index(Category.PAIR)
        ace_kings = [
            (tuple((known.ranks[number, 2::-1] + 2).tolist()), up)
            for number in range(known.qualifying, first_pair)
            for up in range(2, ACE + 1)
        ]
        # bets[kind of up card, least hand, deal] says whether that step would bet.
        fits = np.array([[_FITS[kind](up, rest) for rest, up in ace_kings] for kind in UpCard])
        is_enough = np.array([[rest >= least for rest, _ in ace_kings] for least in _LEAST])
        bets = fits[:, None] & is_enough
        at_stake = gains[known.qualifying : first_pair].ravel()
        chosen = _best_thresholds(bets, at_stake)

        steps = [_BET_A_PAIR]
        is_bet = np.zeros(len(ace_kings), bool)
        for kind, least in enumerate(chosen):
            if len(new := np.flatnonzero(bets[kind, least] & ~is_bet)):
                example = _as_cards(*ace_kings[new[at_stake[new].argmax()]])
                rule = {"up_card": kind, "least": list(_LEAST[least])}
                steps.append(CardStep(example, Action.BET.value, rule))
                is_bet[new] = True
        steps.append(_FOLD_THE_REST)

        card_bets = np.zeros(gains.shape, bool)
        card_bets[known.qualifying : first_pair] = is_bet.reshape(-1, len(RANKS))
        card_bets[first_pair:] = True
        card = StrategyCard(
            steps,
            [Note.HOW_TO_BET, Note.ACE_KING_OR_BETTER],
            Fraction(sum(gains[card_bets].tolist()), all_ways) - 1,
            self.solver.analyze(table).net,
            *self._agreement_and_worst(table, card_bets),
        )
        return dict.fromkeys(SIZES, card)

    def _agreement_and_worst(
        self, table: PayTable, card_bets: np.ndarray
    ) -> tuple[Fraction, WorstHand | None]:
        """Weigh a card on every deal, suits and all. `card_bets` is [strength, up card's rank]."""
        agreed, count, worst_hands = 0, 0, []
        for deals, weights, gains in self.solver.gains_by_deal(table):
            is_bet = card_bets[deals.strength, deals.up_rank]
            losses = np.where(is_bet, -gains, gains).clip(min=0)
            agreed, count = agreed + int(weights[losses == 0].sum()), count + int(weights.sum())
            if losses[at := int(losses.argmax())]:
                done, best = (Action.BET, Action.FOLD) if is_bet[at] else (Action.FOLD, Action.BET)
                cost = Fraction(int(losses[at]), self.solver.common_ways)
                worst_hands.append(WorstHand(_one_of(deals, at), done.value, best.value, cost))
        return Fraction(agreed, count), max(worst_hands, key=lambda hand: hand.cost, default=None)

    def follow(self, card: StrategyCard, cards: Cards) -> tuple[int, Action]:
        own = strength(cards[:5])
        if own.category != Category.HIGH_CARD:
            return 1, Action.BET
        for number, step in enumerate(card.steps[1:-1], start=2):
            is_enough = own >= ACE_KING and own.ranks[2:] >= tuple(step.rule["least"])
            if is_enough and _FITS[step.rule["up_card"]](cards[5].rank, own.ranks[2:]):
                return number, Action.BET
        return len(card.steps), Action.FOLD

    def classify(self, cards: Cards, decision: Action) -> Play:
        own, (pair, ace_king, less) = strength(cards[:5]), _PLAYS[decision]
        if own.category != Category.HIGH_CARD:
            return Play(pair)
        return Play(less if own < ACE_KING else ace_king)

    def plays(self) -> list[Play]:
        return [Play(kind) for action in Action for kind in _PLAYS[action]]

    def deal_with(self, play: Play, chance: random.Random) -> Cards:
        while True:
            cards = tuple(chance.sample(self.solver.rules.deck, 6))
            if any(self.classify(cards, action) == play for action in Action):
                return cards


def _best_thresholds(bets: np.ndarray, gains: np.ndarray) -> list[int]:
    """Choose the least hand for each kind of up card in turn, until no choice changes."""
    chosen, before = [0] * len(bets), None
    while chosen != before:
        before = list(chosen)
        for kind, its_bets in enumerate(bets):
            others = [bets[other, least] for other, least in enumerate(chosen) if other != kind]
            chosen[kind] = int(((its_bets & ~np.any(others, axis=0)) @ gains).argmax())
    return chosen


def _one_of(deals: Deals, at: int) -> str:
    """Write out one deal of a kind, with a spade as the up card."""
    in_suit, number, up = (int(each[at]) for each in deals)
    other_suits = cycle("h" if strengths().is_flush[number] else "hcd")
    own = [
        Card(RANKS[rank] + ("s" if in_suit >> place & 1 else next(other_suits)))
        for place, rank in enumerate(strengths().ranks[number].tolist())
    ]
    return write_cards([*reversed(own), Card(RANKS[up] + "s")])


def _as_cards(rest: Ranks, up: int) -> str:
    cards = zip((ACE, KING, *rest, up), "shcshd", strict=True)
    return write_cards(Card(RANKS[rank - 2] + suit) for rank, suit in cards)
