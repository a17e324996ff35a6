"""The kinds of play that players tell apart, such as a low pair or four to a straight flush."""

from enum import StrEnum
from functools import cache
from typing import Any, NamedTuple

from games.engine import Rules
from games.engine.cards import ACE
from games.engine.draw_poker import Machine
from games.engine.hand_patterns import OfAKind, TwoPairs, WildCards
from games.engine.rules import LabelledCode
from games.odds.strategy.held_cards import LOW_ACE, Held, wild_card_of


class Kind(StrEnum):
    """Each value is the pattern of a play's code. Quizzes store codes, so none may change."""

    DRAW_FIVE = "drawing-five-new-cards"
    DISCARD_A_WILD_CARD = "throwing-away-a-wild-card"
    PAT = "{row}"
    ALL_FIVE = "all-five-cards"
    PAIR = "a-pair{kickers}"
    HIGH_PAIR = "a-high-pair{kickers}"
    LOW_PAIR = "a-low-pair{kickers}"
    TWO_PAIRS = "two-pairs{kickers}"
    OF_A_KIND = "{count}-of-a-kind{kickers}"
    TO_A_ROYAL_FLUSH = "{count}-to-a-royal-flush"
    TO_A_STRAIGHT_FLUSH = "{count}-to-a-straight-flush"
    TO_A_FLUSH = "{count}-to-a-flush"
    TO_A_STRAIGHT = "{count}-to-a-straight"
    OPEN_STRAIGHT = "four-to-an-open-straight"
    INSIDE_STRAIGHT = "four-to-an-inside-straight"
    HIGH_CARDS = "{count}-high-cards"
    UNMATCHED = "unmatched-cards"
    CARD = "one-card"
    HIGH_CARD = "one-high-card"
    LOW_CARD = "one-low-card"
    WILD_ALONE = "{wild}-alone"
    WILD_AND_CARD = "{wild}-and-one-card"
    WILD_AND_HIGH_CARD = "{wild}-and-one-high-card"
    WILD_AND_LOW_CARD = "{wild}-and-one-low-card"

    BET_PAIR = "betting-with-a-pair-or-better"
    BET_ACE_KING = "betting-with-ace-king"
    BET_LESS = "betting-with-less-than-ace-king"
    FOLD_PAIR = "folding-a-pair-or-better"
    FOLD_ACE_KING = "folding-ace-king"
    FOLD_LESS = "folding-less-than-ace-king"


_COUNT_CODES = ("no", "one", "two", "three", "four", "five")
_KICKER_CODES = ("", "-with-a-kicker", "-with-kickers")
_ROW_CODES = {
    "natural_royal_flush": "a-natural-royal-flush",
    "wild_royal_flush": "a-wild-royal-flush",
    "straight_flush": "a-straight-flush",
    "full_house": "a-full-house",
    "flush": "a-flush",
    "straight": "a-straight",
}
_ROW_CODES_OF_ONE_GAME = {
    ("double-joker", "natural_royal_flush"): "a-royal-flush-with-no-joker",
    ("double-joker", "wild_royal_flush"): "a-royal-flush-with-a-joker",
    ("double-double-bonus", "four_aces_with_kicker"): "four-aces-with-24",
    ("double-double-bonus", "four_low_with_kicker"): "four-24-with-a4",
}


class Play(NamedTuple):
    """A kind of play, with the values that its `kind` takes."""

    kind: Kind
    size: int = 0  # the cards that count towards it; for the WILD kinds, the wild cards
    kickers: int = 0  # 2 stands for any more than one
    row: str = ""

    def code(self, rules: Rules[Any, Any]) -> str:
        """Spell the play as it is in a drill's address, such as `a-low-pair`."""
        if not isinstance(rules, Machine):
            return self.kind.value
        count = _COUNT_CODES[self.size]
        return self.kind.value.format(
            count=count,
            kickers=_KICKER_CODES[self.kickers],
            wild=f"{count}-{wild_card_of(rules)}{'s' * (self.size > 1)}",
            row=row_code(rules, self.row),
        )


def row_code(machine: Machine, row: str) -> str:
    """Spell the play of holding five cards that make this row of the pay table."""
    if row == "natural_royal_flush" and not machine.wild_cards:
        return "a-royal-flush"
    usual = _ROW_CODES.get(row, row.replace("_", "-"))
    return _ROW_CODES_OF_ONE_GAME.get((machine.slug, row), usual)


def classify_hold(machine: Machine, held: Held) -> Play:
    """Classify a hold that keeps every wild card that was dealt."""
    if held.size == 5 and (made := category_of(machine, held)) in pat_rows(machine):
        return Play(Kind.PAT, row=made.value)
    if held.ranks and held.group_sizes[0] > 1:
        return _classify_groups(machine, held)
    if held.size == 5:
        return Play(Kind.ALL_FIVE)
    if len(held.ranks) > 1:
        return _classify_draw(machine, held)
    if not held.ranks:
        return Play(Kind.WILD_ALONE if held.wild else Kind.DRAW_FIVE, held.wild)
    alone = Kind.CARD, Kind.HIGH_CARD, Kind.LOW_CARD
    with_wild = Kind.WILD_AND_CARD, Kind.WILD_AND_HIGH_CARD, Kind.WILD_AND_LOW_CARD
    return Play(_by_height(machine, held.ranks[0], *(with_wild if held.wild else alone)), held.wild)


def category_of(machine: Machine, held: Held) -> LabelledCode:
    return machine.category_of_ranks(held.ranks, held.is_suited)


@cache
def pat_rows(machine: Machine) -> list[LabelledCode]:
    """List the rows that take all five cards to make, from the highest."""

    def takes_five(pattern: object) -> bool:
        if isinstance(pattern, OfAKind | WildCards):
            return pattern.count + bool(pattern.kickers) == 5
        return not isinstance(pattern, TwoPairs)

    return [row.category for row in machine.rows if takes_five(row.pattern)]


@cache
def fours(machine: Machine) -> list[LabelledCode]:
    """List the rows that pay for four of a kind, whatever its rank or its kicker."""
    return [row for row, p, _ in machine.rows if isinstance(p, OfAKind) and p.count == 4]


def _by_height(machine: Machine, rank: int, plain: Kind, high: Kind, low: Kind) -> Kind:
    """Choose a kind by a rank. Cards are high or low only on a machine that pays for a pair."""
    if not machine.high_ranks:
        return plain
    return high if rank in machine.high_ranks else low


def _classify_groups(machine: Machine, held: Held) -> Play:
    largest, *others = held.group_sizes
    if others[:1] == [2]:
        return Play(Kind.TWO_PAIRS, kickers=len(others) - 1)
    kickers = min(2, len(others))
    if largest + held.wild > 2:
        return Play(Kind.OF_A_KIND, largest + held.wild, kickers)
    rank = max(held.ranks, key=held.ranks.count)
    return Play(_by_height(machine, rank, Kind.PAIR, Kind.HIGH_PAIR, Kind.LOW_PAIR), 0, kickers)


def _classify_draw(machine: Machine, held: Held) -> Play:
    if held.fits_a_royal:
        return Play(Kind.TO_A_ROYAL_FLUSH, held.size)
    if held.is_suited:
        kind = Kind.TO_A_STRAIGHT_FLUSH if held.fits_a_straight else Kind.TO_A_FLUSH
        return Play(kind, held.size)
    if held.size < 4 and set(held.ranks) <= set(machine.high_ranks):
        return Play(Kind.HIGH_CARDS, len(held.ranks))
    if not held.fits_a_straight or held.size == 2:
        return Play(Kind.UNMATCHED)
    if len(held.ranks) < 4:
        return Play(Kind.TO_A_STRAIGHT, held.size)
    is_open = held.gaps == 0 and not {LOW_ACE, ACE} & {*held.ends}
    return Play(Kind.OPEN_STRAIGHT if is_open else Kind.INSIDE_STRAIGHT)
