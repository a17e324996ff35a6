"""What the lobby, the cabinet and the rules page say of a machine.

It all follows from the machine's definition, so a new machine needs no words of its own.
"""

from dataclasses import dataclass

from django.contrib.humanize.templatetags.humanize import apnumber

from games.engine.draw_poker import Machine, PayTable
from games.engine.hand_patterns import OfAKind
from games.wording import plural_of_rank


@dataclass(frozen=True)
class MachineWords:
    machine: Machine
    table: PayTable

    @property
    def jokers(self) -> str:
        """The jokers in words: "two jokers", "one joker" or nothing."""
        count = len(self.machine.jokers)
        return f"{apnumber(count)} joker{'s' if count > 1 else ''}" if count else ""

    @property
    def wild_rank(self) -> str:
        return plural_of_rank(self.machine.wild_rank) if self.machine.wild_rank else ""

    @property
    def twist(self) -> str:
        """Say what sets the machine apart, in words that follow "Video poker with"."""
        jokers = self.jokers.replace(" ", " wild ")
        wild = " and ".join(filter(None, [jokers, self.wild_rank and f"wild {self.wild_rank}"]))
        if self.has_bonus_rows and not wild:
            return f"a bonus for {'the fifth card' if self.has_kicker_rows else 'four aces'}"
        return wild or "no wild cards"

    @property
    def slogan(self) -> str:
        if self.wild_rank:
            return f"{self.wild_rank.capitalize()}{' and jokers' if self.jokers else ''} are wild"
        if self.has_bonus_rows:
            return "The fifth card counts too" if self.has_kicker_rows else "More for four aces"
        return ("No card is wild", "The joker is wild", "Both jokers are wild")[
            len(self.machine.jokers)
        ]

    @property
    def least_prize(self) -> str:
        lowest = self.machine.paid_rows[-1]
        pays = "gives your bet back" if self.table.prize(lowest, 1) == 1 else "wins"
        is_next_a_win = all(self.table.prize(row, 1) > 1 for row in self.machine.paid_rows[:-1])
        better = "wins" if is_next_a_win else "pays too"
        return f"{lowest.label.capitalize()} {pays}, and anything better {better}."

    @property
    def pays_no_pair(self) -> bool:
        patterns = (row.pattern for row in self.machine.rows)
        return not any(isinstance(each, OfAKind) and each.count == 2 for each in patterns)

    @property
    def about_a_losing_pair(self) -> str:
        lowest = self.machine.paid_rows[-1].label.lower()
        return "pairs do not pay here" if self.pays_no_pair else f"it takes {lowest}"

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
