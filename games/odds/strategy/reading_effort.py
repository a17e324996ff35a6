"""How much effort a step takes to read. The search makes a step pay for it.

Effort is counted in points, of which a short word has about four and a further clause twenty more.
The weights are fixed, so every language has the same cards. To change one is to change the cards:
raise `strategy_cards.VERSION` with it.
"""

from collections.abc import Sequence

from games.engine.cards import TEN
from games.engine.draw_poker import Machine
from games.odds.strategy.clauses import Clause, Says, clauses_of
from games.odds.strategy.plays import row_code
from games.odds.strategy.steps import Step

_CLAUSES = {
    Says.DRAW_FIVE: 28,
    Says.JUST_WILD_CARDS: 14,
    Says.PAT: 15,
    Says.PAT_OR_BETTER: 25,
    Says.PAT_OR_BETTER_BUT_FOURS: 69,
    Says.TWO_PAIRS: 9,
    Says.TWO_PAIRS_UP_TO: 45,
    Says.PAIR: 6,
    Says.PAIR_OF: 8,
    Says.OF_A_KIND: 10,
    Says.OF_A_KIND_OF: 12,
    Says.OR_MORE_OF_A_KIND: 18,
    Says.OR_MORE_OF_A_KIND_OF: 20,
    Says.THREE_AND_A_KICKER: 16,
    Says.ANY_CARD: 12,
    Says.HIGH_CARD: 13,
    Says.CARD_OF: 4,
    Says.CARD_BETWEEN: 14,
    Says.HIGH_CARDS: 45,
    Says.IN_ANY_SUITS: 34,
    Says.TO_A_ROYAL_FLUSH: 17,
    Says.TO_A_ROYAL_WITHOUT: 42,
    Says.TO_A_ROYAL_EXCEPT: 47,
    Says.TO_A_ROYAL_OF: 19,
    Says.TO_A_STRAIGHT_FLUSH: 20,
    Says.TO_A_FLUSH: 11,
    Says.TO_A_STRAIGHT: 14,
    Says.NO_GAP: 28,
    Says.MOST_GAPS: 34,
    Says.NO_ACE: 28,
    Says.NO_LOW_ACE: 32,
    Says.ALL_BETWEEN: 31,
    Says.NOTHING_BELOW: 36,
    Says.NOTHING_ABOVE: 36,
    Says.OPEN_ENDED: 39,
    Says.ALL_HIGH: 37,
    Says.SOME_HIGH: 46,
}
_COUNTED_CONDITIONS = (Says.MOST_GAPS, Says.ALL_HIGH, Says.SOME_HIGH)
_NUMBERS = (0, 3, 3, 5, 4, 4)
_RANKS_IN_THE_PLURAL = dict(enumerate((4, 6, 5, 5, 5, 6, 6, 5, 4, 5, 6, 5, 4), start=2))
_SECOND_IN_A_LIST, _FURTHER_IN_A_LIST = 4, 22
_TAKING_THE_LOWER, _TAKING_THE_MOST_OPEN = 18, 21
_WITH_WILD_CARDS, _WITHOUT_THE_WILD_CARD = 14, 24


def reading_effort(machine: Machine, step: Step) -> float:
    """Weigh a step: about 1 for a plain one, and more for one that takes longer to read."""
    clauses = clauses_of(machine, step)
    if clauses[0].says in (Says.HIGH_PAIR, Says.LOW_PAIR):  # every player knows these
        return 0.81 if step.takes_the_lower else 0.8
    points = sum(map(_points, clauses)) + _TAKING_THE_LOWER * step.takes_the_lower
    points += _TAKING_THE_MOST_OPEN * step.takes_the_most_open
    points += _WITHOUT_THE_WILD_CARD * (step.wild_held < step.wild)
    if step.rows:
        points += len(row_code(machine, step.rows[-1]))  # a code never changes
    if step.is_wild_cards_and_one:
        points += _WITH_WILD_CARDS + (_NUMBERS[step.wild] + 2 if step.wild > 1 else 0)
    return 0.75 + points / 80


def _points(clause: Clause) -> int:
    matched = clause.matched_ranks
    matched = [matched[0], matched[-1]] if matched[2:] else matched  # more than two are a range
    return (
        _CLAUSES[clause.says]
        + _NUMBERS[clause.number]
        + (clause.number > 1 and clause.says in _COUNTED_CONDITIONS)
        + _listed([_run([rank]) for rank in clause.ranks])
        + _listed([_RANKS_IN_THE_PLURAL[rank] for rank in matched])
        + _listed([_RANKS_IN_THE_PLURAL[rank] - 1 for rank in clause.banned_ranks])
        + _listed([_run(ranks) for ranks in clause.rank_sets])
    )


def _run(ranks: Sequence[int]) -> int:
    """Weigh ranks that are written as in K-Q-10."""
    return 2 * len(ranks) - 1 + (TEN in ranks)


def _listed(items: list[int]) -> int:
    return sum(items) + _SECOND_IN_A_LIST * (len(items) > 1) + _FURTHER_IN_A_LIST * len(items[2:])
