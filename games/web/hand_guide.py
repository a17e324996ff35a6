"""What each poker hand is, for the rules pages."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement
from operator import add
from typing import Any, NamedTuple

from django.utils.functional import Promise
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from games.coach.wording import terms
from games.engine import Card, Cards, Rules, read_cards, write_cards
from games.engine.cards import STANDARD_DECK
from games.engine.draw_poker import Machine, Row
from games.engine.hand_patterns import ANY_RANK, OfAKind, Pattern, RoyalFlush, WildCards
from games.engine.rules import LabelledCode


class Example(NamedTuple):
    cards: str
    meaning: str | Promise


_ROYAL = Example("Ts Js Qs Ks As", _("Ten, jack, queen, king and ace, all of one suit."))
_USUAL = {
    "royal_flush": _ROYAL,
    "natural_royal_flush": _ROYAL,
    "five_of_a_kind": Example("7c 7d 7h 7s X2", _("Five cards of one rank, which takes a joker.")),
    "wild_royal_flush": Example(
        "Th Jh X1 Kh Ah", _("A royal flush in which a joker stands for a card.")
    ),
    "straight_flush": Example("5d 6d 7d 8d 9d", _("Five ranks in a row, all of one suit.")),
    "four_of_a_kind": Example("Qc Qd Qh Qs 4d", _("Four cards of one rank.")),
    "full_house": Example("Kc Kd Ks 8h 8c", _("Three cards of one rank, and two of another.")),
    "flush": Example("3c 6c 9c Jc Kc", _("Any five cards of one suit.")),
    "straight": Example("6h 7c 8d 9s Th", _("Five ranks in a row, in any suits.")),
    "three_of_a_kind": Example("5c 5h 5s Jd 8h", _("Three cards of one rank.")),
    "two_pairs": Example("Jc Jh 4d 4s 9c", _("Two cards of one rank, and two of another.")),
    "pair": Example("Td Ts Kh 7c 3d", _("Two cards of one rank.")),
    "high_card": Example("Ad Kc 9h 6s 2d", _("None of the above. Its highest card names it.")),
}
_OF_A_KIND = {  # by whether it asks for certain ranks, and for a kicker
    (False, False): _("%(count)s cards of one rank."),
    (False, True): _("%(count)s cards of one rank, with one %(kickers)s."),
    (True, False): _("%(count)s cards of one rank: %(ranks)s."),
    (True, True): _("%(count)s cards of one rank: %(ranks)s, with one %(kickers)s."),
}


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
    meaning = _describe(row.pattern) or (usual.meaning if usual else "")
    return Example(_find_cards(machine, row.category), meaning)


@cache
def _find_cards(machine: Machine, row: LabelledCode) -> str:
    return write_cards(
        next(hand for hand in _every_shape(machine) if machine.category(hand) == row)
    )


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
            values = {
                "count": terms.number(count),
                "ranks": terms.either(map(terms.rank_plural, ranks)),
                "kickers": terms.either(map(terms.rank_name, kickers)),
            }
            return str(capfirst(_OF_A_KIND[ranks != ANY_RANK, bool(kickers)] % values))
        case WildCards(count):
            return str(capfirst(_("%(count)s wild cards.") % {"count": terms.number(count)}))
        case RoyalFlush(is_natural=False):
            return str(_("A royal flush in which a wild card stands for another card."))
    return ""
