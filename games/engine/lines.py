"""A hand on one line or several. All lines share the deal and the decision, and each draws apart.

A hand's own `cards` and `category` are those of line 1, and its stake and payout are totals. The
other lines are stored in its `draws`, as `cards:category:payout_cents`, with `;` between them.
"""

from itertools import filterfalse
from typing import Any, NamedTuple

from games.engine.cards import Cards
from games.engine.rules import Rules, Wager
from games.engine.shuffles import SHUFFLES


class Line(NamedTuple):
    """How one line of a hand ended."""

    cards: str
    category: str
    payout_cents: int


def write_draws(lines: list[Line]) -> str:
    return ";".join(["%s:%s:%s" % line for line in lines])  # noqa: UP031  # the quickest way


def read_draws(draws: str) -> list[Line]:
    """Read the lines from 2 on. Raises ValueError if they are damaged."""
    fields = [line.split(":") for line in draws.split(";")] if draws else []
    return [Line(cards, category, int(cents)) for cards, category, cents in fields]


def every_line(cards: str, category: str, payout_cents: int, draws: str) -> list[Line]:
    """Give all the lines of a settled hand, from its stored fields."""
    if not draws:
        return [Line(cards, category, payout_cents)]
    others = read_draws(draws)
    return [Line(cards, category, payout_cents - sum([line[2] for line in others])), *others]


def payouts_by_line(payout_cents: int, draws: str) -> list[int]:
    """Give only the payouts of `every_line`, which is far quicker."""
    others = [int(line.rpartition(":")[2]) for line in draws.split(";")] if draws else []
    return [payout_cents - sum(others), *others]


def best_line(lines: list[Line]) -> Line:
    return max(lines, key=lambda line: line.payout_cents)


class Dealing(NamedTuple):
    """All that fixes a hand before its decision. It gives the fields that are stored of it."""

    rules: Rules[Any, Any]
    shuffle_version: int
    server_seed: bytes
    client_seed: str
    wager: Wager
    lines: int

    def top(self) -> Cards:
        return self.rules.shuffle(self.server_seed, self.client_seed, self.shuffle_version)

    def opening(self) -> dict[str, Any]:
        fields = self.rules.deal(self.top(), self.wager).as_record()
        fields["stake_cents"] *= self.lines
        return fields

    def ending(self, decision: Any, table: Any) -> dict[str, Any]:
        top = self.top()
        fields = self.rules.settle(top, self.wager, decision, table).as_record()
        fields["draws"] = ""
        if self.lines > 1:
            others = self._other_lines(top[:5], decision, table)
            fields["stake_cents"] *= self.lines
            fields["payout_cents"] += sum([line.payout_cents for line in others])
            fields["draws"] = write_draws(others)
        return fields

    def _other_lines(self, dealt: Cards, decision: Any, table: Any) -> list[Line]:
        """Give each line a shuffle of its own, of the deck without the cards dealt."""
        rules, shuffle, lines = self.rules, SHUFFLES[self.shuffle_version], []
        rest = tuple(filterfalse(set(dealt).__contains__, rules.deck))
        for number in range(2, self.lines + 1):
            stock = shuffle(rest, rules.slug, self.server_seed, f"{self.client_seed}:line{number}")
            line = rules.settle(dealt + stock, self.wager, decision, table)
            lines.append(Line(" ".join(line.cards), line.category, line.payout_cents or 0))
        return lines
