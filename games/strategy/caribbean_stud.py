"""Strategy for Caribbean Stud.

Under any pay table a pair is worth a bet, and less than ace-king is not. So a card only has to
say how good an ace-king must be, against each of four kinds of up card.
"""

import random
from collections.abc import Callable
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

import numpy as np

from games.engine import Card, Cards, write_cards
from games.engine.cards import ACE, KING, QUEEN, RANKS
from games.engine.caribbean_stud import ACE_KING, Action, Category, PayTable, strength
from games.solver.caribbean_stud import CaribbeanStudSolver
from games.solver.stud_strengths import strengths
from games.strategy.strategist import SIZES, CardStep, Strategist, StrategyCard

Ranks = tuple[int, ...]  # the three cards beside the ace and the king, from the highest


class UpCard(NamedTuple):
    words: str
    fits: Callable[[int, Ranks], bool]


_UP_CARDS = [
    UpCard("matches one of your other three cards", lambda up, rest: up in rest),
    UpCard("is an ace or a king", lambda up, rest: up >= KING),
    UpCard("is lower than your fourth-highest card", lambda up, rest: up < rest[1]),
    UpCard("is anything", lambda up, rest: True),
]
_ANY, _NEVER = (0,), (ACE,)
_LEAST: list[Ranks] = [
    *(_NEVER, _ANY),
    *((rank,) for rank in range(QUEEN, 4, -1)),
    *combinations(range(QUEEN, 2, -1), 2),
]
_HANDS = {
    "a pair or better": "9c 9d Kh 7s 3c Ad",
    "ace-king": "",
    "less than ace-king": "Ad Qc 9h 6s 3d 5c",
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
        bets = np.array([[kind.fits(up, rest) for rest, up in ace_kings] for kind in _UP_CARDS])[
            :, None
        ] & np.array([[rest >= least for rest, _ in ace_kings] for least in _LEAST])
        at_stake = gains[known.qualifying : first_pair].ravel()
        chosen = _best_thresholds(bets, at_stake)

        steps = [_step("A pair or better: bet", _HANDS["a pair or better"], Action.BET)]
        is_bet = np.zeros(len(ace_kings), bool)
        for kind, least in enumerate(chosen):
            if len(new := np.flatnonzero(bets[kind, least] & ~is_bet)):
                example = _as_cards(*ace_kings[new[at_stake[new].argmax()]])
                rule = {"up_card": kind, "least": list(_LEAST[least])}
                steps.append(_step(_describe(kind, _LEAST[least]), example, Action.BET, **rule))
                is_bet[new] = True
        steps.append(_step("Anything else: fold", _HANDS["less than ace-king"], Action.FOLD))

        won = sum(gains[first_pair:].ravel().tolist()) + sum(at_stake[is_bet].tolist())
        notes = [
            "Go down the list, and do what the first step that fits says. Suits never matter.",
            "“A-K-J or better” is an ace, a king and a next card of at least a jack. Hands are "
            "compared from the highest card down.",
        ]
        card = StrategyCard(
            steps, notes, Fraction(won, all_ways) - 1, self.solver.analyze(table).net
        )
        return dict.fromkeys(SIZES, card)

    def follow(self, card: StrategyCard, cards: Cards) -> tuple[int, Action]:
        own = strength(cards[:5])
        if own.category != Category.HIGH_CARD:
            return 1, Action.BET
        for number, step in enumerate(card.steps[1:-1], start=2):
            is_enough = own >= ACE_KING and own.ranks[2:] >= tuple(step.rule["least"])
            if is_enough and _UP_CARDS[step.rule["up_card"]].fits(cards[5].rank, own.ranks[2:]):
                return number, Action.BET
        return len(card.steps), Action.FOLD

    def name(self, cards: Cards, decision: Action) -> str:
        own = strength(cards[:5])
        return _name(decision, [*_HANDS][(own.category == Category.HIGH_CARD) + (own < ACE_KING)])

    def names(self) -> list[str]:
        return [_name(action, hand) for action in Action for hand in _HANDS]

    def deal_with(self, name: str, chance: random.Random) -> Cards:
        while True:
            cards = tuple(chance.sample(self.solver.rules.deck, 6))
            if any(self.name(cards, action) == name for action in Action):
                return cards

    def describe_mistake(self, played: str, best: str) -> str:
        return played + " against the wrong up card" * played.endswith(("h ace-king", "g ace-king"))


def _name(action: Action, hand: str) -> str:
    return f"betting with {hand}" if action is Action.BET else f"folding {hand}"


def _best_thresholds(bets: np.ndarray, gains: np.ndarray) -> list[int]:
    """Choose the least hand for each kind of up card in turn, until no choice changes."""
    chosen, before = [0] * len(bets), None
    while chosen != before:
        before = list(chosen)
        for kind, its_bets in enumerate(bets):
            others = [bets[other, least] for other, least in enumerate(chosen) if other != kind]
            chosen[kind] = int(((its_bets & ~np.any(others, axis=0)) @ gains).argmax())
    return chosen


def _describe(kind: int, least: Ranks) -> str:
    letters = (RANKS[rank - 2].replace("T", "10") for rank in (ACE, KING, *least))
    hand = "Any A-K" if least == _ANY else f"{'-'.join(letters)} or better"
    return f"{hand}, if the dealer’s up card {_UP_CARDS[kind].words}: bet".replace(
        "if the dealer’s up card is anything", "whatever the up card"
    )


def _as_cards(rest: Ranks, up: int) -> str:
    cards = zip((ACE, KING, *rest, up), "shcshd", strict=True)
    return write_cards(Card(RANKS[rank - 2] + suit) for rank, suit in cards)


def _step(words: str, example: str, action: Action, **rule: object) -> CardStep:
    return CardStep("", words, example, action.value, rule)
