"""Make a machine's two strategy cards from its pay table."""

import gc
import heapq
from fractions import Fraction
from itertools import chain

import numpy as np

from games.engine import write_cards
from games.engine.draw_poker import HOLDS, PayTable
from games.odds.strategy.candidates import Candidate, price_candidates
from games.odds.strategy.clauses import notes_for
from games.odds.strategy.deals import Deals, Followed
from games.odds.strategy.held_cards import Held, wild_counts
from games.odds.strategy.limits import LIMITS, LIMITS_WITH_WILD_CARDS
from games.odds.strategy.mending import mend
from games.odds.strategy.plays import category_of, fours
from games.odds.strategy.search import Search, Section
from games.odds.strategy.steps import Draw, Step
from games.odds.strategy.strategist import CardStep, StrategyCard, TooManyChoices, WorstHand
from games.solver.draw_counts import every_deal
from games.solver.draw_poker import DrawPokerSolver
from games.solver.rank_sets import WILD

# Of a candidate step for a group of deals, which the search's time and memory follow. Double
# Joker's house table has 11 million.
MOST_CHOICES = 12_000_000


def make_cards(solver: DrawPokerSolver, table: PayTable, coins: int) -> dict[str, StrategyCard]:
    """Raises TooManyChoices, before the search begins, if even its plain steps are too many."""
    bet, has_wild_cards = coins * solver.common_ways, bool(solver.rules.wild_cards)
    # The deals are made twice, to leave their memory to the search in between.
    chosen = _search(_candidates(_deals_by_wild_cards(solver, table, coins), bet), has_wild_cards)
    gc.collect()  # the search's caches refer to it, so nothing else would free its matrices
    by_wild = _deals_by_wild_cards(solver, table, coins)
    return {
        size: _finish_card(by_wild, [*map(_by_worth, by_wild, sections)], bet)
        for size, sections in chosen.items()
    }


def _deals_by_wild_cards(solver: DrawPokerSolver, table: PayTable, coins: int) -> list[Deals]:
    machine, every = solver.rules, every_deal(solver.rules)
    wild_cards, by_wild = (every.ranks == WILD).sum(axis=0), []
    for wild in wild_counts(machine):
        hands = every.some(wild_cards == wild)
        by_wild.append(Deals(machine, wild, hands, solver.hold_values(hands, table, coins)))
    return by_wild


def _count(by_wild: list[Deals]) -> int:
    return sum(int(each.hands.weights.sum()) for each in by_wild)


def _candidates(by_wild: list[Deals], bet: int) -> list[list[Candidate]]:
    """List each section's candidates. If they are too many, the wordy and bulky are left out."""
    priced = (price_candidates(deals, bet, bet * _count(by_wild)) for deals in by_wild)
    kept: dict[int, Candidate] = {}
    first_to_go: list[tuple[float, int]] = []
    choices = 0
    for number, candidate in enumerate(chain.from_iterable(priced)):
        kept[number] = candidate
        choices += len(candidate.groups)
        if not candidate.is_plain:
            heapq.heappush(first_to_go, ((1 - candidate.effort) * len(candidate.groups), number))
        while choices > MOST_CHOICES:
            if not first_to_go:
                raise TooManyChoices
            choices -= len(kept.pop(heapq.heappop(first_to_go)[1]).groups)
    return [[each for each in kept.values() if each.step.wild == deals.wild] for deals in by_wild]


def _search(
    candidates: list[list[Candidate]], has_wild_cards: bool
) -> dict[str, list[list[Candidate]]]:
    """Choose each card's steps, section by section."""
    search = Search([Section(each) for each in candidates])
    by_size = LIMITS_WITH_WILD_CARDS if has_wild_cards else LIMITS
    drafts = {size: search.cut_down_to(its.steps, its.price) for size, its in by_size.items()}
    full = mend(search, drafts["full"], drafts["full"], by_size["full"])
    short = mend(search, drafts["short"], full, by_size["short"])
    return {"full": search.steps_of(full), "short": search.steps_of(short)}


def _by_worth(deals: Deals, chosen: list[Candidate]) -> list[Step]:
    """Put the steps that are worth most first, as far as that changes no hold."""
    followed = deals.follow([each.step for each in chosen])
    values, weights = _values_held(deals, followed), deals.hands.weights
    totals = (
        np.bincount(followed.step, each, len(chosen)) for each in (1.0 * values * weights, weights)
    )
    worth = np.divide(next(totals), next(totals).clip(min=1))

    deciders = np.zeros(len(chosen[-1].groups), np.int64)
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


def _finish_card(by_wild: list[Deals], steps: list[list[Step]], bet: int) -> StrategyCard:
    """Follow the steps through every deal, for the card's exact figures and an example of each."""
    machine, lines, won, best, suits_matter = by_wild[0].machine, [], 0, 0, False
    agreed, worst_hands = 0, []
    for deals, its_steps in zip(by_wild, steps, strict=True):
        followed = deals.follow(its_steps)
        values, weights = _values_held(deals, followed), deals.hands.weights.astype(object)
        won += weights @ values.astype(object)  # as Python's integers, which cannot overflow
        best += weights @ deals.best.astype(object)
        agreed += weights[values == deals.best].sum()
        worst_hands.append(_worst_hand(deals, followed, bet))
        suits_matter |= followed.suits_matter
        for number, step in enumerate(its_steps):
            if len(decided := np.flatnonzero(followed.step == number)):
                step, plain = _trimmed(deals, followed, step, decided)
                deal = _example(deals, plain, deals.best - values)
                hold = HOLDS[deals.first_hold + followed.hold[deal]]
                lines.append(CardStep(write_cards(deals.cards(deal)), str(hold), step.stored()))
    count, worst = _count(by_wild), max(worst_hands, key=lambda hand: hand.cost)
    return StrategyCard(
        lines,
        notes_for(machine, [Step.read(line.rule) for line in lines], suits_matter),
        net=Fraction(won, count * bet) - 1,
        best_net=Fraction(best, count * bet) - 1,
        agreement=Fraction(agreed, count),
        worst=worst if worst.cost else None,
    )


def _worst_hand(deals: Deals, followed: Followed, bet: int) -> WorstHand:
    losses = deals.best - _values_held(deals, followed)
    deal = int(losses.argmax())
    hold, best = HOLDS[deals.first_hold + followed.hold[deal]], deals.best_hold(deal)
    cost = Fraction(int(losses[deal]), bet)
    return WorstHand(write_cards(deals.cards(deal)), str(hold), str(best), cost)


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
        if {*step.rows}.isdisjoint(fours(deals.machine)):
            step = step._replace(leaves_out_fours=False)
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
