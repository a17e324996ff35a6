"""Strategy for any machine: follow a card, classify a hold, and find a penalty card."""

import random
from collections import defaultdict
from collections.abc import Callable
from functools import cache, cached_property, lru_cache

from games.engine import Card, Cards
from games.engine.cards import RANKS, SUITS, best_straight
from games.engine.draw_poker import HOLDS, Hold, Machine, PayTable
from games.odds.strategy.held_cards import Held, every_hold, wild_counts
from games.odds.strategy.plays import Kind, Play, classify_hold
from games.odds.strategy.steps import Step
from games.odds.strategy.strategist import Penalty, PenaltyCard, Strategist, StrategyCard
from games.solver.draw_poker import DrawPokerSolver

_Place = tuple[int, int]  # the first step that a hold fits, and how much that step prefers it

_classify_hold = cache(classify_hold)


class DrawPokerStrategist(Strategist[PayTable, Hold]):
    solver: DrawPokerSolver

    def __init__(self, solver: DrawPokerSolver) -> None:
        self.solver, self.machine = solver, solver.rules

    def make_cards(self, table: PayTable, coins: int) -> dict[str, StrategyCard]:
        # It is imported here, so that a web process loads no SciPy for cards.
        from games.odds.strategy.card_making import make_cards

        return make_cards(self.solver, table, coins)

    def follow(self, card: StrategyCard, cards: Cards) -> tuple[int, Hold]:
        place_on_the_card = _places_on(card, self.machine)
        wild = sum(each in self.machine.wild_cards for each in cards)
        places = {
            hold: place
            for hold in HOLDS
            if (place := place_on_the_card(wild, Held.of(self.machine, cards, hold)))
        }
        first = min(places.values())
        tied = [hold for hold, place in places.items() if place == first]
        return first[0], max(tied, key=lambda hold: self._ranks_in_its_suit(cards, hold))

    def _ranks_in_its_suit(self, cards: Cards, hold: Hold) -> list[int]:
        naturals = [card for card in cards if card not in self.machine.wild_cards]
        suits = {cards[place].suit for place in hold.places if cards[place] in naturals}
        return sorted((card.rank for card in naturals if card.suit in suits), reverse=True)

    def classify(self, cards: Cards, decision: Hold) -> Play:
        held = Held.of(self.machine, cards, decision)
        if held.wild < sum(card in self.machine.wild_cards for card in cards):
            return Play(Kind.DISCARD_A_WILD_CARD)
        return _classify_hold(self.machine, held)

    def plays(self) -> list[Play]:
        return [*self._holds_by_play]

    @cached_property
    def _holds_by_play(self) -> dict[Play, dict[int, list[Held]]]:
        """Every hold, by its kind of play and then by its number of wild cards."""
        holds: dict[Play, dict[int, list[Held]]] = defaultdict(lambda: defaultdict(list))
        for wild in wild_counts(self.machine):
            for held in every_hold(self.machine, wild):
                holds[classify_hold(self.machine, held)][wild].append(held)
        if self.machine.wild_cards:
            holds[Play(Kind.DISCARD_A_WILD_CARD)][1].append(Held((), True, 1))
        return dict(holds)

    def deal_with(self, play: Play, chance: random.Random) -> Cards:
        holds = chance.choice(list(self._holds_by_play[play].values()))
        held, wild_cards = chance.choice(holds), self.machine.wild_cards
        kept: set[Card] = set()
        while len(kept) < len(held.ranks) or (len({c.suit for c in kept}) < 2) != held.is_suited:
            suits = chance.choice(SUITS) if held.is_suited else SUITS
            kept = {Card(RANKS[rank - 2] + chance.choice(suits)) for rank in held.ranks}
        rest = [card for card in self.machine.deck if card not in kept and card not in wild_cards]
        cards = [*sorted(kept), *chance.sample(wild_cards, held.wild)]
        return tuple(chance.sample(cards + chance.sample(rest, 5 - len(cards)), 5))

    def penalty_card(
        self, cards: Cards, table: PayTable, coins: int, usual: Hold, best: Hold
    ) -> PenaltyCard | None:
        """Find a discard without which the usual hold would nearly always be as good as `best`."""
        held, unseen = Held.of(self.machine, cards, usual), self._unseen_naturals(cards)
        nets, causes = [float(net) for net in self.solver.nets(table, coins)], []
        for place in set(range(5)) - usual.places - best.places:
            if penalty := self._penalty(cards[place], held, [cards[p] for p in usual.places]):
                others = [(*cards[:place], other, *cards[place + 1 :]) for other in unseen]
                usuals, bests = (
                    self.solver.ways(others, [hold] * len(others)) @ nets for hold in (usual, best)
                )
                share = (usuals >= bests).mean()
                causes.append((share, cards[place].symbol, PenaltyCard(cards[place], penalty)))
        share, _, found = max(causes, default=(0, "", None))
        return found if share > 0.5 else None

    def _unseen_naturals(self, cards: Cards) -> list[Card]:
        return [
            card for card in self.machine.deck if card not in (*cards, *self.machine.wild_cards)
        ]

    def _penalty(self, discard: Card, held: Held, kept: list[Card]) -> Penalty | None:
        if discard in self.machine.wild_cards:
            return None
        if {card.suit for card in kept if card not in self.machine.wild_cards} == {discard.suit}:
            return Penalty.FLUSH
        if held.ranks and best_straight((*held.ranks, discard.rank)):
            return Penalty.STRAIGHT
        return Penalty.HIGH_PAIR if discard.rank in self.machine.high_ranks else None


@lru_cache(maxsize=32)
def _places_on(card: StrategyCard, machine: Machine) -> Callable[[int, Held], _Place | None]:
    """Make a function that places a hold on a card, given how many wild cards were dealt."""
    steps = [*enumerate((Step.read(step.rule) for step in card.steps), start=1)]

    @lru_cache(maxsize=2048)
    def place_of(wild: int, held: Held) -> _Place | None:
        fitting = ((n, step) for n, step in steps if step.wild == wild and step.fits(machine, held))
        return next(((number, step.preference(held)) for number, step in fitting), None)

    return place_of
