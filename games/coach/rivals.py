"""Tell a real choice, between two plays that a learner would weigh, from a pointless one."""

from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from games.engine import Cards
from games.engine.draw_poker import Hold
from games.lazy_solver import advise, strategist_for
from games.odds.strategy.plays import Kind, Play

if TYPE_CHECKING:
    from games.solver import Choice

# Below this, two choices differ by too little to be worth learning.
TOO_CLOSE = Fraction(1, 200)
CLOSE = Fraction(1, 5)  # of the best play's worth
CLOSE_TO_A_MADE_HAND = Fraction(1, 3)  # which a learner is slow to break up
CHOICES_WEIGHED = 8  # the best, and those next to it

_JUNK = {
    *(Kind.DISCARD_A_WILD_CARD, Kind.ALL_FIVE, Kind.UNMATCHED),
    *(Kind.CARD, Kind.LOW_CARD, Kind.WILD_AND_CARD, Kind.WILD_AND_LOW_CARD),
}
_MADE = {Kind.PAT, Kind.OF_A_KIND, Kind.TWO_PAIRS, Kind.PAIR, Kind.HIGH_PAIR, Kind.LOW_PAIR}
_LONG_SHOTS = {Play(Kind.TO_A_FLUSH, 2), Play(Kind.TO_A_STRAIGHT_FLUSH, 2)}
_ROWS_DRAWN_TO = {
    Kind.TO_A_STRAIGHT_FLUSH: "straight_flush",
    Kind.TO_A_FLUSH: "flush",
    Kind.TO_A_STRAIGHT: "straight",
    Kind.OPEN_STRAIGHT: "straight",
    Kind.INSIDE_STRAIGHT: "straight",
}


class Contest(NamedTuple):
    """A hand's best play, and the best of those that a learner would weigh against it."""

    cards: Cards
    best: Play
    rival: Play
    lead: Fraction
    worth: Fraction  # of the best play
    is_runner_up: bool  # whether the rival is the second of all the choices

    @property
    def is_close(self) -> bool:
        share = CLOSE_TO_A_MADE_HAND if self.rival.kind in _MADE else CLOSE
        return self.lead <= share * abs(self.worth)


def contest_in(game: str, cards: Cards, table: Any, coins: int) -> Contest | None:
    """Find the real rival to a hand's best play. A hand may have none, or be too close to call."""
    classify = strategist_for(game).classify
    first, *others = advise(game, cards, table, coins).choices[:CHOICES_WEIGHED]
    best = classify(cards, first.decision)
    for other in others:
        rival, lead = classify(cards, other.decision), first.ev - other.ev
        if not lead and rival == best:  # such as a straight draw, with either card of a pair
            continue
        if lead < TOO_CLOSE:
            return None
        # In a game with no holds, such as Stud, the other move is always a real one.
        if not isinstance(other.decision, Hold) or _would_weigh(first, best, other, rival):
            return Contest(cards, best, rival, lead, first.ev, other is others[0])
    return None


def is_worth_a_look(play: Play) -> bool:
    """Say whether a learner would think of this play, even where it is not the best."""
    return not (play.kickers or play.kind in _JUNK or play in _LONG_SHOTS)


def _would_weigh(first: "Choice", best: Play, other: "Choice", rival: Play) -> bool:
    kept, instead = first.decision.places, other.decision.places
    if best.kickers and rival == best._replace(kickers=0):
        return True
    if best == Play(Kind.OF_A_KIND, 3) and rival == best._replace(kickers=1):
        return _has_a_better_shot_at_the_top_prize(other, first)
    if rival == best or not is_worth_a_look(rival):
        return False
    if not (kept < instead or instead < kept):
        return True
    # One hold is the other with more cards. Those must make it a play for another hand, as the
    # fourth heart does beside three to a royal, and be more than a third high card.
    fewer, more = sorted([len(kept), len(instead)])
    return _aim(best) != _aim(rival) and (more >= 4 or more - fewer >= 2)


def _has_a_better_shot_at_the_top_prize(choice: "Choice", than: "Choice") -> bool:
    """Say whether a kicker helps, as a deuce does beside three aces where that pays a bonus."""
    top = next(iter(than.counts))
    return choice.counts.get(top, 0) * than.ways > than.counts[top] * choice.ways


def _aim(play: Play) -> str:
    """Name what a play has made, or is drawing to."""
    return play.row or _ROWS_DRAWN_TO.get(play.kind, play.kind)
