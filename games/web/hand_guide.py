"""What each poker hand is, for the rules pages."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations_with_replacement
from operator import add
from typing import Any, NamedTuple

from django.contrib.humanize.templatetags.humanize import apnumber
from django.utils.text import get_text_list

from games.engine import Card, Cards, Rules, read_cards, write_cards
from games.engine.cards import STANDARD_DECK, name_of_rank
from games.engine.draw_poker import Machine, Row
from games.engine.hand_patterns import ANY_RANK, OfAKind, Pattern, RoyalFlush, WildCards
from games.engine.rules import LabelledCode
from games.wording import plural_of_rank


class Example(NamedTuple):
    cards: str
    meaning: str


_ROYAL = Example("Ts Js Qs Ks As", "Ten, jack, queen, king and ace, all of one suit.")
_USUAL = {
    "royal_flush": _ROYAL,
    "natural_royal_flush": _ROYAL,
    "five_of_a_kind": Example("7c 7d 7h 7s X2", "Five cards of one rank, which takes a joker."),
    "wild_royal_flush": Example(
        "Th Jh X1 Kh Ah", "A royal flush in which a joker stands for a card."
    ),
    "straight_flush": Example("5d 6d 7d 8d 9d", "Five ranks in a row, all of one suit."),
    "four_of_a_kind": Example("Qc Qd Qh Qs 4d", "Four cards of one rank."),
    "full_house": Example("Kc Kd Ks 8h 8c", "Three cards of one rank, and two of another."),
    "flush": Example("3c 6c 9c Jc Kc", "Any five cards of one suit."),
    "straight": Example("6h 7c 8d 9s Th", "Five ranks in a row, in any suits."),
    "three_of_a_kind": Example("5c 5h 5s Jd 8h", "Three cards of one rank."),
    "two_pairs": Example("Jc Jh 4d 4s 9c", "Two cards of one rank, and two of another."),
    "pair": Example("Td Ts Kh 7c 3d", "Two cards of one rank."),
    "high_card": Example("Ad Kc 9h 6s 2d", "None of the above. Its highest card names it."),
}


@cache
def for_game(rules: Rules[Any, Any]) -> list[tuple[LabelledCode, Example]]:
    if isinstance(rules, Machine):
        return [(row.category, _example_of(rules, row)) for row in rules.rows]
    return [(row, _USUAL[row]) for row in rules.paid_rows]


def _example_of(machine: Machine, row: Row) -> Example:
    """Give the usual example if it makes this row on this machine, and otherwise find one."""
    if usual := _USUAL.get(row.category):
        cards = read_cards(usual.cards)
        if {*cards} <= {*machine.deck} and machine.category(cards) == row.category:
            return usual
    found = next(hand for hand in _every_shape(machine) if machine.category(hand) == row.category)
    return Example(write_cards(found), _describe(row.pattern) or (usual.meaning if usual else ""))


def _every_shape(machine: Machine) -> Iterator[Cards]:
    """Give a hand of each set of ranks, mixed and suited, with the fewest wild cards first."""
    ranks = [card[0] for card in STANDARD_DECK[::-4] if card not in machine.wild_cards]
    for wild in range(min(5, len(machine.wild_cards)) + 1):
        for chosen in combinations_with_replacement(ranks, 5 - wild):
            for suits in ("cdhsc", "sssss"):
                hand = (*map(Card, map(add, chosen, suits)), *machine.wild_cards[:wild])
                if len(set(hand)) == 5:
                    yield hand


def _describe(pattern: Pattern) -> str:
    """Word the patterns whose meaning differs from one machine to another."""
    match pattern:
        case OfAKind(count, ranks, kickers):
            among = f": {_either(map(plural_of_rank, ranks))}" if ranks != ANY_RANK else ""
            beside = f", with one {_either(map(name_of_rank, kickers))}" if kickers else ""
            return f"{apnumber(count)} cards of one rank{among}{beside}.".capitalize()
        case WildCards(count):
            return f"{apnumber(count)} wild cards.".capitalize()
        case RoyalFlush(is_natural=False):
            return "A royal flush in which a wild card stands for another card."
    return ""


def _either(names: Iterable[str]) -> str:
    return str(get_text_list([*names], "or"))
