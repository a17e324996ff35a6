"""What a step of a machine's card says, as clauses, and which notes a card needs to explain them.

A step's first clause names what to hold, and any others are conditions on it. Its price in the
search and its sentence are both made from these.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import combinations
from typing import NamedTuple

from games.engine.cards import ACE, KING, TEN
from games.engine.draw_poker import Machine
from games.odds.strategy.held_cards import LOW_ACE, natural_ranks
from games.odds.strategy.steps import ANY_GAPS, Draw, Step
from games.odds.strategy.strategist import Note


class Says(Enum):
    DRAW_FIVE = auto()
    JUST_WILD_CARDS = auto()
    PAT = auto()
    PAT_OR_BETTER = auto()
    PAT_OR_BETTER_BUT_FOURS = auto()
    TWO_PAIRS = auto()
    TWO_PAIRS_UP_TO = auto()
    PAIR = auto()
    PAIR_OF = auto()
    HIGH_PAIR = auto()
    LOW_PAIR = auto()
    OF_A_KIND = auto()
    OF_A_KIND_OF = auto()
    OR_MORE_OF_A_KIND = auto()
    OR_MORE_OF_A_KIND_OF = auto()
    THREE_AND_A_KICKER = auto()
    ANY_CARD = auto()
    HIGH_CARD = auto()
    CARD_OF = auto()
    CARD_BETWEEN = auto()
    HIGH_CARDS = auto()
    IN_ANY_SUITS = auto()
    TO_A_ROYAL_FLUSH = auto()
    TO_A_ROYAL_WITHOUT = auto()
    TO_A_ROYAL_EXCEPT = auto()
    TO_A_ROYAL_OF = auto()
    TO_A_STRAIGHT_FLUSH = auto()
    TO_A_FLUSH = auto()
    TO_A_STRAIGHT = auto()

    NO_GAP = auto()
    MOST_GAPS = auto()
    NO_ACE = auto()
    NO_LOW_ACE = auto()
    ALL_BETWEEN = auto()
    NOTHING_BELOW = auto()
    NOTHING_ABOVE = auto()
    OPEN_ENDED = auto()
    ALL_HIGH = auto()
    SOME_HIGH = auto()


class Clause(NamedTuple):
    says: Says
    number: int = 0  # of cards, or of gaps
    ranks: Sequence[int] = ()  # single cards: alternatives, or the two ends of a range
    matched_ranks: Sequence[int] = ()  # of which a pair or more may be held
    banned_ranks: Sequence[int] = ()
    rank_sets: Sequence[tuple[int, ...]] = ()


_DRAWS_TO = {
    Draw.STRAIGHT_FLUSH: Says.TO_A_STRAIGHT_FLUSH,
    Draw.FLUSH: Says.TO_A_FLUSH,
    Draw.STRAIGHT: Says.TO_A_STRAIGHT,
}


def clauses_of(machine: Machine, step: Step) -> list[Clause]:
    match step.draw:
        case Draw.NOTHING:
            return [Clause(Says.JUST_WILD_CARDS if step.wild else Says.DRAW_FIVE)]
        case Draw.PAT if step.leaves_out_fours:
            return [Clause(Says.PAT_OR_BETTER_BUT_FOURS)]
        case Draw.PAT:
            return [Clause(Says.PAT_OR_BETTER if step.rows[1:] else Says.PAT)]
        case Draw.TWO_PAIRS if step.highest < ACE:
            return [Clause(Says.TWO_PAIRS_UP_TO, matched_ranks=[step.highest])]
        case Draw.TWO_PAIRS:
            return [Clause(Says.TWO_PAIRS)]
        case Draw.OF_A_KIND:
            return [_one_card(machine, step) if step.count == 1 else _of_a_kind(machine, step)]
        case Draw.OR_MORE_OF_A_KIND if _ranks_of(machine, step) == natural_ranks(machine):
            return [Clause(Says.OR_MORE_OF_A_KIND, step.size)]
        case Draw.OR_MORE_OF_A_KIND:
            return [Clause(Says.OR_MORE_OF_A_KIND_OF, step.size, (), _ranks_of(machine, step))]
        case Draw.THREE_AND_A_KICKER:
            return [Clause(Says.THREE_AND_A_KICKER, 3, step.kickers, step.matched)]
        case Draw.TEN_TO_ACE:
            if {*step.rank_sets} == {*combinations(machine.high_ranks, step.count)}:
                return [Clause(Says.HIGH_CARDS, step.count)]
            return [Clause(Says.IN_ANY_SUITS, rank_sets=step.rank_sets)]
        case Draw.ROYAL_FLUSH | Draw.NATURAL_ROYAL:
            return [_to_a_royal(step)]
    return [Clause(_DRAWS_TO[step.draw], step.size), *_conditions(step)]


def _ranks_of(machine: Machine, step: Step) -> list[int]:
    return [rank for rank in natural_ranks(machine) if step.lowest <= rank <= step.highest]


def _one_card(machine: Machine, step: Step) -> Clause:
    ranks = _ranks_of(machine, step)
    if ranks == [*machine.high_ranks]:
        return Clause(Says.HIGH_CARD)
    if ranks == natural_ranks(machine):
        return Clause(Says.ANY_CARD)
    if len(ranks) < 3:
        return Clause(Says.CARD_OF, ranks=ranks)
    return Clause(Says.CARD_BETWEEN, ranks=[ranks[0], ranks[-1]])


def _of_a_kind(machine: Machine, step: Step) -> Clause:
    ranks, every_rank, high = _ranks_of(machine, step), natural_ranks(machine), machine.high_ranks
    size = step.size
    if ranks == every_rank:
        return Clause(Says.OF_A_KIND, size) if size > 2 else Clause(Says.PAIR)
    if size > 2:
        return Clause(Says.OF_A_KIND_OF, size, matched_ranks=ranks)
    if ranks == [*high]:
        return Clause(Says.HIGH_PAIR, matched_ranks=ranks)
    is_low = ranks == [rank for rank in every_rank if rank not in high]
    return Clause(Says.LOW_PAIR if is_low else Says.PAIR_OF, matched_ranks=ranks)


def _to_a_royal(step: Step) -> Clause:
    size, every_set = step.size, [*combinations(range(TEN, ACE + 1), step.count)]
    left_out = [ranks for ranks in every_set if ranks not in step.rank_sets]
    if not step.rank_sets or not left_out:
        return Clause(Says.TO_A_ROYAL_FLUSH, size)
    for banned in ([TEN], [ACE], [ACE, TEN], [ACE, KING]):
        if left_out == [ranks for ranks in every_set if set(ranks) & set(banned)]:
            return Clause(Says.TO_A_ROYAL_WITHOUT, size, banned_ranks=banned)
    if len(left_out) < len(step.rank_sets):
        return Clause(Says.TO_A_ROYAL_EXCEPT, size, rank_sets=left_out)
    return Clause(Says.TO_A_ROYAL_OF, size, rank_sets=step.rank_sets)


def _conditions(step: Step) -> Iterator[Clause]:
    ends = step.lowest, step.highest
    if (step.draw, step.count, step.most_gaps, ends) == (Draw.STRAIGHT, 4, 0, (2, KING)):
        yield Clause(Says.OPEN_ENDED)
    else:
        if step.most_gaps != ANY_GAPS:
            yield Clause(Says.MOST_GAPS if step.most_gaps else Says.NO_GAP, step.most_gaps)
        if ends != (LOW_ACE, ACE):
            yield _limit_on_ranks(*ends)
    if high := step.least_high_cards:
        yield Clause(Says.SOME_HIGH if high < step.count else Says.ALL_HIGH, high)


def _limit_on_ranks(lowest: int, highest: int) -> Clause:
    if lowest == 2 and highest >= KING:
        return Clause(Says.NO_ACE if highest == KING else Says.NO_LOW_ACE)
    if highest == ACE:
        return Clause(Says.NOTHING_BELOW, ranks=[lowest])
    if lowest == LOW_ACE:
        return Clause(Says.NOTHING_ABOVE, ranks=[highest])
    return Clause(Says.ALL_BETWEEN, ranks=[lowest, highest])


def notes_for(machine: Machine, steps: Sequence[Step], suits_matter: bool) -> list[Note]:
    """List the notes that explain the terms which these steps use in a narrow sense."""
    said = {clause.says for step in steps for clause in clauses_of(machine, step)}
    straights = [step for step in steps if step.draw in (Draw.STRAIGHT, Draw.STRAIGHT_FLUSH)]
    takes_the_lower = any(step.takes_the_lower for step in steps)
    keeps_wild_cards = all(step.wild_held == step.wild for step in steps)
    needed = {
        Note.HOW_TO_HOLD_OR_LOWEST if takes_the_lower else Note.HOW_TO_HOLD: True,
        Note.MOST_OPEN: any(step.takes_the_most_open for step in steps),
        Note.WILD_CARDS if keeps_wild_cards else Note.WILD_CARDS_OR_ROYAL: machine.wild_cards,
        Note.HIGH_CARDS: said & {Says.HIGH_CARD, Says.HIGH_CARDS, Says.ALL_HIGH, Says.SOME_HIGH},
        Note.DRAWS: True,
        Note.GAPS: any(
            step.most_gaps != ANY_GAPS or (step.lowest, step.highest) != (LOW_ACE, ACE)
            for step in straights
        ),
        Note.OPEN_ENDED: Says.OPEN_ENDED in said,
        Note.OR_BETTER: said & {Says.PAT_OR_BETTER, Says.PAT_OR_BETTER_BUT_FOURS},
        Note.SUITS: suits_matter,
    }
    return [note for note, is_needed in needed.items() if is_needed]
