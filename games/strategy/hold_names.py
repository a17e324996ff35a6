"""Players' names for holds, such as "low pair" or "four to a straight flush"."""

from functools import cache

from games.engine.cards import ACE
from games.engine.draw_poker import NOTHING, Machine
from games.engine.hand_patterns import OfAKind, TwoPairs, WildCards
from games.engine.rules import LabelledCode
from games.strategy.held_cards import LOW_ACE, NUMBERS, Held, high_ranks, wild_cards_in_words

WITHOUT_A_WILD_CARD = "throwing away a wild card"
NO_CARDS = "drawing five new cards"


def name_hold(machine: Machine, held: Held) -> str:
    """Name a hold that keeps every wild card that was dealt."""
    if held.size == 5 and (made := category_of(machine, held)) in pat_rows(machine):
        return name_row(made)
    if held.ranks and held.group_sizes[0] > 1:
        return _name_groups(machine, held)
    if held.size == 5:
        return "all five cards"
    if len(held.ranks) > 1:
        return _name_draw(machine, held)
    wild = wild_cards_in_words(machine, held.wild)
    if not held.ranks:
        return f"{wild} alone" if held.wild else NO_CARDS
    card = f"one {_high_or_low(machine, held.ranks[0])}card"
    return f"{wild} and {card}" if held.wild else card


def category_of(machine: Machine, held: Held) -> LabelledCode:
    return machine.category_of_ranks(held.ranks, held.is_suited)


@cache
def pat_rows(machine: Machine) -> list[LabelledCode]:
    """Give the rows that take all five cards to make, from the highest."""

    def takes_five(pattern: object) -> bool:
        if isinstance(pattern, OfAKind):
            return pattern.count + bool(pattern.kickers) == 5
        return not isinstance(pattern, TwoPairs | WildCards)

    return [row.category for row in machine.rows if takes_five(row.pattern)]


def name_row(row: LabelledCode) -> str:
    """Put a row's label into a sentence: "a full house", "five of a kind"."""
    words = " ".join(word if "–" in word else word.lower() for word in row.label.split())
    words = words.replace(", no ", " with no ")
    return words if row == NOTHING or words.split()[0] in NUMBERS else f"a {words}"


def _high_or_low(machine: Machine, rank: int) -> str:
    return "" if not high_ranks(machine) else "high " if rank in high_ranks(machine) else "low "


def _name_groups(machine: Machine, held: Held) -> str:
    largest, *others = held.group_sizes
    if others[:1] == [2]:
        name, others = "two pairs", others[1:]
    elif largest + held.wild == 2:
        name = f"a {_high_or_low(machine, max(held.ranks, key=held.ranks.count))}pair"
    else:
        name = f"{NUMBERS[largest + held.wild]} of a kind"
    return name + ("", " with a kicker", " with kickers")[min(2, len(others))]


def _name_draw(machine: Machine, held: Held) -> str:
    count = NUMBERS[held.size]
    if held.fits_a_royal:
        return f"{count} to a royal flush"
    if held.is_suited:
        return f"{count} to a {'straight flush' if held.fits_a_straight else 'flush'}"
    if held.size < 4 and set(held.ranks) <= set(high_ranks(machine)):
        return f"{NUMBERS[len(held.ranks)]} high cards"
    if not held.fits_a_straight or held.size == 2:
        return "unmatched cards"
    if len(held.ranks) < 4:
        return f"{count} to a straight"
    is_open = held.gaps == 0 and not {LOW_ACE, ACE} & {*held.ends}
    return "four to an open straight" if is_open else "four to an inside straight"
