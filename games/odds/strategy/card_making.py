"""Make a machine's two strategy cards from its pay table."""

import gc
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from games.engine import write_cards
from games.engine.draw_poker import HOLDS, PayTable
from games.odds.strategy.candidates import Candidate, price_candidates
from games.odds.strategy.clauses import notes_for
from games.odds.strategy.deals import Deals, Followed
from games.odds.strategy.held_cards import Held, wild_counts
from games.odds.strategy.plays import category_of
from games.odds.strategy.search import Order, Search, Section
from games.odds.strategy.steps import Draw, Step
from games.odds.strategy.strategist import CardStep, StrategyCard, TooManyChoices
from games.solver.distinct_hands import Hands
from games.solver.draw_counts import every_deal
from games.solver.draw_poker import DrawPokerSolver
from games.solver.rank_sets import WILD


class Limits(NamedTuple):
    steps: int
    steps_with_wild_cards: int
    price: float  # the share of all stakes that a plain step must gain


LIMITS = {"full": Limits(50, 90, 2e-6), "short": Limits(18, 30, 4e-5)}
# Of a candidate step for a group of deals, which the search's time and memory follow. Double
# Joker's house table has 10 million.
MOST_CHOICES = 14_000_000


def make_cards(solver: DrawPokerSolver, table: PayTable, coins: int) -> dict[str, StrategyCard]:
    """Raises TooManyChoices, before the search begins, if that would be too large."""
    by_wild = _deals_by_wild_cards(solver, table, coins)
    all_stakes = sum(int(each.hands.weights.sum()) for each in by_wild) * coins * solver.common_ways
    candidates = _candidates(by_wild, all_stakes)
    orders_by_size = _search(candidates, bool(solver.rules.wild_cards))
    gc.collect()  # the search's caches refer to it, so nothing else would free its matrices
    return {
        size: _finish_card(by_wild, [*map(_by_worth, by_wild, candidates, orders)], all_stakes)
        for size, orders in orders_by_size.items()
    }


def _deals_by_wild_cards(solver: DrawPokerSolver, table: PayTable, coins: int) -> list[Deals]:
    machine, every = solver.rules, every_deal(solver.rules)
    wild_cards, by_wild = (every.ranks == WILD).sum(axis=0), []
    for wild in wild_counts(machine):
        hands = Hands(*(array[..., wild_cards == wild] for array in every))
        by_wild.append(Deals(machine, wild, hands, solver.hold_values(hands, table, coins)))
    return by_wild


def _candidates(by_wild: list[Deals], all_stakes: int) -> list[list[Candidate]]:
    sections: list[list[Candidate]] = [[] for _ in by_wild]
    choices = 0
    for section, deals in zip(sections, by_wild, strict=True):
        for candidate in price_candidates(deals, all_stakes):
            section.append(candidate)
            if (choices := choices + len(candidate.groups)) > MOST_CHOICES:
                raise TooManyChoices
    return sections


def _search(candidates: list[list[Candidate]], has_wild_cards: bool) -> dict[str, list[Order]]:
    search = Search([Section(each) for each in candidates])
    return {
        size: search.cut_down_to(
            limits.steps_with_wild_cards if has_wild_cards else limits.steps, limits.price
        )
        for size, limits in LIMITS.items()
    }


def _by_worth(deals: Deals, candidates: list[Candidate], order: Order) -> list[Step]:
    """Put the steps that are worth most first, as far as that changes no hold."""
    chosen = [candidates[number] for number in order]
    followed = deals.follow([each.step for each in chosen])
    values, weights = _values_held(deals, followed), deals.hands.weights
    totals = (
        np.bincount(followed.step, each, len(chosen)) for each in (1.0 * values * weights, weights)
    )
    worth = np.divide(next(totals), next(totals).clip(min=1))

    deciders = np.zeros(len(candidates[0].groups), np.int64)
    for place in reversed(range(len(chosen))):
        deciders[chosen[place].groups] = place
    must_follow = [set(deciders[each.groups].tolist()) - {at} for at, each in enumerate(chosen)]
    placed: list[int] = []
    while len(placed) < len(chosen):
        ready = (at for at, before in enumerate(must_follow) if before <= {*placed})
        placed.append(max({*ready} - {*placed}, key=worth.__getitem__))
    return [chosen[at].step for at in placed]


def _values_held(deals: Deals, followed: Followed) -> np.ndarray:
    return deals.values[followed.hold, np.arange(len(followed.hold))]


def _finish_card(by_wild: list[Deals], steps: list[list[Step]], all_stakes: int) -> StrategyCard:
    """Follow the steps through every deal, for their exact return and an example of each."""
    machine, lines, won, best, suits_matter = by_wild[0].machine, [], 0, 0, False
    for deals, its_steps in zip(by_wild, steps, strict=True):
        followed = deals.follow(its_steps)
        values, weights = _values_held(deals, followed), deals.hands.weights.astype(object)
        won += weights @ values.astype(object)  # as Python's integers, which cannot overflow
        best += weights @ deals.best.astype(object)
        suits_matter |= followed.suits_matter
        for number, step in enumerate(its_steps):
            if len(decided := np.flatnonzero(followed.step == number)):
                step, plain = _trimmed(deals, followed, step, decided)
                deal = _example(deals, plain, deals.best - values)
                hold = HOLDS[deals.first_hold + followed.hold[deal]]
                lines.append(CardStep(write_cards(deals.cards(deal)), str(hold), step.stored()))
    notes = notes_for(machine, [step for each in steps for step in each], suits_matter)
    return StrategyCard(lines, notes, Fraction(won, all_stakes) - 1, Fraction(best, all_stakes) - 1)


def _held(deals: Deals, followed: Followed, deal: int) -> Held:
    return Held.of(deals.machine, deals.cards(deal), HOLDS[deals.first_hold + followed.hold[deal]])


def _trimmed(
    deals: Deals, followed: Followed, step: Step, decided: np.ndarray
) -> tuple[Step, np.ndarray]:
    """Trim a step to the lowest hand that reaches it, and list the deals that are typical of it.

    So "a full house or better" is not said where none can be dealt, nor shown by a royal flush.
    """
    plain = []
    if step.draw is Draw.PAT:
        rows = {deal: category_of(deals.machine, _held(deals, followed, deal)) for deal in decided}
        step = step._replace(rows=step.rows[: max(map(step.rows.index, rows.values())) + 1])
        plain = [deal for deal, row in rows.items() if row == step.rows[-1]]
    elif step.draw is Draw.STRAIGHT_FLUSH:
        some = decided[:: len(decided) // 200 + 1]
        plain = [deal for deal in some if not _held(deals, followed, deal).fits_a_royal]
    return step, np.array(plain or decided)


def _example(deals: Deals, found: np.ndarray, losses: np.ndarray) -> int:
    """Pick one of the commonest deals among those that a step plays best."""
    found = found[losses[found] == losses[found].min()]
    found = found[deals.hands.weights[found] == deals.hands.weights[found].max()]
    return int(found[len(found) * 3 // 5])
