"""What the lobby, the cabinet and the rules pages say of a machine and of each poker hand.

It all follows from the machine's definition, so a new machine needs no words of its own.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement
from operator import add
from typing import Any, NamedTuple

from django.utils.functional import Promise
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, npgettext, pgettext

from games.coach.wording import terms
from games.engine import Card, Cards, Rules, read_cards, write_cards
from games.engine.cards import STANDARD_DECK
from games.engine.draw_poker import Machine, PayTable, Row
from games.engine.hand_patterns import ANY_RANK, OfAKind, Pattern, RoyalFlush, WildCards
from games.engine.rules import LabelledCode


class Example(NamedTuple):
    cards: str
    meaning: str | Promise


_ROYAL = Example("Ts Js Qs Ks As", gettext_lazy("Ten, jack, queen, king and ace, all of one suit."))
_USUAL_EXAMPLES = {
    "royal_flush": _ROYAL,
    "natural_royal_flush": _ROYAL,
    "five_of_a_kind": Example(
        "7c 7d 7h 7s X2", gettext_lazy("Five cards of one rank, which takes a joker.")
    ),
    "wild_royal_flush": Example(
        "Th Jh X1 Kh Ah", gettext_lazy("A royal flush in which a joker stands for a card.")
    ),
    "straight_flush": Example(
        "5d 6d 7d 8d 9d", gettext_lazy("Five ranks in a row, all of one suit.")
    ),
    "four_of_a_kind": Example("Qc Qd Qh Qs 4d", gettext_lazy("Four cards of one rank.")),
    "full_house": Example(
        "Kc Kd Ks 8h 8c", gettext_lazy("Three cards of one rank, and two of another.")
    ),
    "flush": Example("3c 6c 9c Jc Kc", gettext_lazy("Any five cards of one suit.")),
    "straight": Example("6h 7c 8d 9s Th", gettext_lazy("Five ranks in a row, in any suits.")),
    "three_of_a_kind": Example("5c 5h 5s Jd 8h", gettext_lazy("Three cards of one rank.")),
    "two_pairs": Example(
        "Jc Jh 4d 4s 9c", gettext_lazy("Two cards of one rank, and two of another.")
    ),
    "pair": Example("Td Ts Kh 7c 3d", gettext_lazy("Two cards of one rank.")),
    "high_card": Example(
        "Ad Kc 9h 6s 2d", gettext_lazy("None of the above. Its highest card names it.")
    ),
}
_OF_A_KIND = {  # by whether it asks for certain ranks, and for a kicker
    # Translators: The count is a word, such as "four". The site gives a sentence its capital.
    (False, False): gettext_lazy("%(count)s cards of one rank."),
    # Translators: The fifth card is one of the kickers: "two, three or four". They differ in
    # gender.
    (False, True): gettext_lazy("%(count)s cards of one rank, with one %(kickers)s."),
    (True, False): gettext_lazy("%(count)s cards of one rank: %(ranks)s."),
    (True, True): gettext_lazy("%(count)s cards of one rank: %(ranks)s, with one %(kickers)s."),
}


@dataclass(frozen=True)
class MachineWords:
    """The phrases and sample cards that templates show for a machine under one pay table."""

    machine: Machine
    table: PayTable

    @property
    def jokers(self) -> str:
        """The jokers in words: "two jokers", "one joker" or nothing."""
        count = len(self.machine.jokers)
        words = ngettext("one joker", "%(count)s jokers", count)
        return words % {"count": terms.number(count)} if count else ""

    @property
    def wild_rank(self) -> str:
        return terms.rank_plural(self.machine.wild_rank) if self.machine.wild_rank else ""

    @property
    def twist(self) -> str:
        """Say what sets the machine apart, in words that follow "Video poker with"."""
        count = len(self.machine.jokers)
        if count and self.wild_rank:
            words = npgettext(
                "after “with”",
                "one wild joker and wild %(ranks)s",
                "%(count)s wild jokers and wild %(ranks)s",
                count,
            )
        elif count:
            # Translators: These end "Video poker with …" and "With …", so give them that case.
            words = npgettext("after “with”", "one wild joker", "%(count)s wild jokers", count)
        elif self.wild_rank and self.has_bonus_for_five:
            words = pgettext("after “with”", "wild %(ranks)s and bonuses")
        elif self.wild_rank:
            # Translators: The ranks are "twos".
            words = pgettext("after “with”", "wild %(ranks)s")
        elif self.has_bonus_rows and self.has_kicker_rows:
            words = pgettext("after “with”", "a bonus for the fifth card")
        elif self.has_bonus_rows:
            words = pgettext("after “with”", "a bonus for four aces")
        else:
            words = pgettext("after “with”", "no wild cards")
        return words % {"count": terms.number(count), "ranks": self.wild_rank}

    @property
    def slogan(self) -> str:
        if self.wild_rank and self.has_bonus_for_five:
            # Translators: A slogan on a cabinet, with little room. The ranks are "twos".
            words = _("wild %(ranks)s, and bonus hands")
            return str(capfirst(words % {"ranks": self.wild_rank}))
        if self.wild_rank:
            both, one = _("%(ranks)s and jokers are wild"), _("%(ranks)s are wild")
            return str(capfirst((both if self.machine.jokers else one) % {"ranks": self.wild_rank}))
        if self.has_bonus_rows:
            return (
                _("The fifth card counts too") if self.has_kicker_rows else _("More for four aces")
            )
        by_jokers = _("No card is wild"), _("The joker is wild"), _("Both jokers are wild")
        return by_jokers[len(self.machine.jokers)]

    @property
    def least_prize(self) -> str:
        *higher, lowest = self.machine.paid_rows
        is_a_win = self.table.prize(lowest, 1) != 1
        are_wins = all(self.table.prize(row, 1) > 1 for row in higher)
        words = {
            # Translators: The hand is a row of the pay table, such as "Two Pairs". No verb should
            # have to agree with it.
            (False, True): _("%(hand)s gives your bet back, and anything better wins."),
            (False, False): _("%(hand)s gives your bet back, and anything better pays too."),
            (True, True): _("%(hand)s wins, and anything better wins."),
            (True, False): _("%(hand)s wins, and anything better pays too."),
        }
        return words[is_a_win, are_wins] % {"hand": capfirst(terms.row_name(lowest))}

    @property
    def pays_no_pair(self) -> bool:
        return not self.machine.high_ranks

    @property
    def about_a_losing_pair(self) -> str:
        if self.pays_no_pair:
            return _("pairs do not pay here")
        # Translators: Under "One pair", when that is too low. The hand is a row: "Jacks or Better".
        return _("it takes %(hand)s") % {"hand": terms.row_name(self.machine.paid_rows[-1])}

    @property
    def has_bonus_rows(self) -> bool:
        return self._rows_for_a_set_of(4) > 2

    @property
    def has_bonus_for_five(self) -> bool:
        return self._rows_for_a_set_of(5) > 1

    def _rows_for_a_set_of(self, count: int) -> int:
        patterns = (row.pattern for row in self.machine.rows)
        return sum(isinstance(each, OfAKind) and each.count == count for each in patterns)

    @property
    def has_kicker_rows(self) -> bool:
        return any(getattr(row.pattern, "kickers", ()) for row in self.machine.rows)

    @property
    def marquee_cards(self) -> str:
        return " ".join([*self.machine.wild_cards[::-1], "As", "Ks"][1::-1])

    @property
    def showcase_cards(self) -> str:
        """Give a hand that shows what sets the machine apart."""
        if self.has_bonus_rows:
            return f"Ac Ad As Ah {'3c' if self.has_kicker_rows else 'Kc'}"
        if self.has_bonus_for_five:
            return " ".join([*["Ac", "Ad", "As", *self.machine.wild_cards][-4:], "Ah"])
        wild = [*self.machine.wild_cards[-2:]]
        first, last = ["Ts", "As"] if not wild else ["Ts", *wild][-2:]
        return f"{first} Js Qs Ks {last}"

    @property
    def five_of_a_kind_cards(self) -> str:
        rank = "9" if self.machine.wild_rank == 7 else "7"
        return " ".join([*(rank + suit for suit in "cdhs"), *self.machine.wild_cards[-1:]])

    @property
    def low_straight_cards(self) -> str:
        return f"Ac 2d 3h {[*self.machine.jokers, '4h'][0]} 5s"


def hand_guide(rules: Rules[Any, Any]) -> list[tuple[LabelledCode, Example]]:
    """Give each paid row of a game, with an example and its meaning."""
    if isinstance(rules, Machine):
        return [(row.category, _example_of(rules, row)) for row in rules.rows]
    return [(row, _USUAL_EXAMPLES[row]) for row in rules.paid_rows]


def _example_of(machine: Machine, row: Row) -> Example:
    """Give the usual example if it makes this row on this machine, and otherwise find one."""
    if usual := _USUAL_EXAMPLES.get(row.category):
        cards = read_cards(usual.cards)
        if {*cards} <= {*machine.deck} and machine.category(cards) == row.category:
            return usual
    meaning = _describe_pattern(row.pattern) or (usual.meaning if usual else "")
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


def _describe_pattern(pattern: Pattern) -> str:
    """Word the patterns whose meaning differs from one machine to another."""
    match pattern:
        case OfAKind(count, ranks, kickers):
            values = {
                "count": terms.number(count),
                "ranks": terms.either_rank(ranks, terms.rank_plural),
                "kickers": terms.either_rank(kickers, terms.rank_name),
            }
            return str(capfirst(_OF_A_KIND[ranks != ANY_RANK, bool(kickers)] % values))
        case WildCards(count, kickers) if kickers:
            values = {
                "count": terms.number(count),
                "kickers": terms.either_rank(kickers, terms.rank_name),
            }
            return capfirst(_("%(count)s wild cards, with one %(kickers)s.") % values)
        case WildCards(count):
            return capfirst(_("%(count)s wild cards.") % {"count": terms.number(count)})
        case RoyalFlush(is_natural=False):
            return _("A royal flush in which a wild card stands for another card.")
    return ""
