"""What the lobby, the cabinet and the rules page say of a machine.

It all follows from the machine's definition, so a new machine needs no words of its own.
"""

from dataclasses import dataclass

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.coach.wording import terms
from games.engine.draw_poker import Machine, PayTable
from games.strategy.held_cards import high_ranks


@dataclass(frozen=True)
class MachineWords:
    machine: Machine
    table: PayTable

    @property
    def jokers(self) -> str:
        """The jokers in words: "two jokers", "one joker" or nothing."""
        count = len(self.machine.jokers)
        words = ngettext("%(count)s joker", "%(count)s jokers", count)
        return words % {"count": terms.number(count)} if count else ""

    @property
    def wild_rank(self) -> str:
        return terms.rank_plural(self.machine.wild_rank) if self.machine.wild_rank else ""

    @property
    def twist(self) -> str:
        """Say what sets the machine apart, in words that follow "Video poker with"."""
        count = len(self.machine.jokers)
        if count and self.wild_rank:
            words = ngettext(
                "%(count)s wild joker and wild %(ranks)s",
                "%(count)s wild jokers and wild %(ranks)s",
                count,
            )
        elif count:
            words = ngettext("%(count)s wild joker", "%(count)s wild jokers", count)
        elif self.wild_rank:
            words = _("wild %(ranks)s")
        elif self.has_bonus_rows and self.has_kicker_rows:
            words = _("a bonus for the fifth card")
        else:
            words = _("a bonus for four aces") if self.has_bonus_rows else _("no wild cards")
        return words % {"count": terms.number(count), "ranks": self.wild_rank}

    @property
    def slogan(self) -> str:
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
            (False, True): _("%(hand)s gives your bet back, and anything better wins."),
            (False, False): _("%(hand)s gives your bet back, and anything better pays too."),
            (True, True): _("%(hand)s wins, and anything better wins."),
            (True, False): _("%(hand)s wins, and anything better pays too."),
        }
        return words[is_a_win, are_wins] % {"hand": lowest.label.capitalize()}

    @property
    def pays_no_pair(self) -> bool:
        return not high_ranks(self.machine)

    @property
    def about_a_losing_pair(self) -> str:
        if self.pays_no_pair:
            return _("pairs do not pay here")
        return _("it takes %(hand)s") % {"hand": self.machine.paid_rows[-1].label.lower()}

    @property
    def has_bonus_rows(self) -> bool:
        return sum(row.startswith("four_") for row in self.machine.paid_rows) > 2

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
