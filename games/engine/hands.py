"""A whole hand as a value, with its lines and any side bet, and how it is dealt and settled."""

from collections.abc import Mapping
from itertools import filterfalse
from typing import Any, NamedTuple

from games.engine.cards import Cards, write_cards
from games.engine.caribbean_stud import CARIBBEAN_STUD
from games.engine.catalogue import GAMES
from games.engine.jackpot import STAKE_CENTS, SideBet
from games.engine.rules import Rules, Wager
from games.engine.shared_deal import deal_to_all, join_seeds
from games.engine.shuffles import SHUFFLE_VERSION, SHUFFLES, commit


class Line(NamedTuple):
    """How one line of a hand ended."""

    cards: str
    category: str
    payout_cents: int


class HandTotal(NamedTuple):
    """A hand's money on every line, with any side bet. The ledger moves just these amounts."""

    stake_cents: int
    payout_cents: int

    @property
    def net_cents(self) -> int:
        return self.payout_cents - self.stake_cents

    @property
    def is_a_win(self) -> bool:
        return self.payout_cents > self.stake_cents

    @property
    def merit(self) -> tuple[float, int]:
        """What ranks a day's best hands: the payout for each cent staked, and then the payout."""
        return self.payout_cents / self.stake_cents, self.payout_cents


class Record(NamedTuple):
    """A hand as it is stored. Cards are written as `"As Td X1"`.

    All lines share the deal and the decision, and each draws apart. `cards` and `category` are
    those of line 1, and `draws` has the other lines. The stake and the payout are those of all the
    lines, without the side bet. An open hand has no server seed, decision or payout yet.

    A hand at a shared table has a `seat`. It stays open, with its decision, until the showdown,
    and then gains `table_seeds`: the client seeds of all who played, joined in seat order.
    """

    game: str
    shuffle_version: int
    commitment: str
    client_seed: str
    server_seed: str
    unit_cents: int
    units: int
    decision: str
    dealt: str
    cards: str
    dealer_cards: str
    category: str
    outcome: str
    stake_cents: int
    payout_cents: int
    lines: int = 1
    draws: str = ""
    seat: int | None = None
    table_seeds: str | None = None
    side_bet: SideBet | None = None

    @property
    def wager(self) -> Wager:
        return Wager(self.unit_cents, self.units, self.lines, self.side_bet is not None)

    @property
    def wager_cents(self) -> int:
        """This is `wager.cents`, which the audit reads too often to build a `Wager` for."""
        return self.unit_cents * self.units * self.lines

    @property
    def players(self) -> int:
        """How many faced the dealer in a settled hand's round, with its own player."""
        return self.table_seeds.count(",") + 1 if self.table_seeds else 1

    @property
    def net_cents(self) -> int:
        """The result of the main bet."""
        return self.payout_cents - self.stake_cents

    @property
    def total(self) -> HandTotal:
        """What the hand staked and paid in all. Every figure that people read goes by this."""
        if self.side_bet is None:
            return HandTotal(self.stake_cents, self.payout_cents)
        return HandTotal(
            self.stake_cents + STAKE_CENTS, self.payout_cents + self.side_bet.payout_cents
        )

    def every_line(self) -> list[Line]:
        """Give all the lines of a settled hand. Raises ValueError if `draws` is damaged."""
        others = read_draws(self.draws)
        first_cents = self.payout_cents - sum(line.payout_cents for line in others)
        return [Line(self.cards, self.category, first_cents), *others]


def best_line(lines: list[Line]) -> Line:
    return max(lines, key=lambda line: line.payout_cents)


def write_draws(lines: list[Line]) -> str:
    return ";".join(f"{line.cards}:{line.category}:{line.payout_cents}" for line in lines)


def read_draws(draws: str) -> list[Line]:
    """Read the lines from 2 on. Raises ValueError if they are damaged."""
    fields = [line.split(":") for line in draws.split(";")] if draws else []
    return [Line(cards, category, int(cents)) for cards, category, cents in fields]


def deal(rules: Rules[Any, Any], wager: Wager, server_seed: bytes, client_seed: str) -> Record:
    """Deal an open hand. Its side bet is left for the jackpot's meter to add."""
    top = rules.shuffle(server_seed, client_seed, SHUFFLE_VERSION)
    return _open_hand(rules, top, wager, server_seed, client_seed)


def deal_a_round(server_seed: bytes, seats: Mapping[int, tuple[Wager, str]]) -> list[Record]:
    """Deal the open hands of a shared table, from each seat's wager and client seed."""
    playing = sorted(seats.items())
    table_seeds = join_seeds([client_seed for _, (_, client_seed) in playing])
    dealer_cards, hands = deal_to_all(server_seed, table_seeds, SHUFFLE_VERSION)
    return [
        _open_hand(CARIBBEAN_STUD, cards + dealer_cards, wager, server_seed, client_seed, seat)
        for (seat, (wager, client_seed)), cards in zip(playing, hands, strict=True)
    ]


def _open_hand(
    rules: Rules[Any, Any],
    top: Cards,
    wager: Wager,
    server_seed: bytes,
    client_seed: str,
    seat: int | None = None,
) -> Record:
    shown = rules.deal(top, wager)
    return Record(
        game=rules.slug,
        shuffle_version=SHUFFLE_VERSION,
        commitment=commit(server_seed),
        client_seed=client_seed,
        server_seed="",
        unit_cents=wager.unit_cents,
        units=wager.units,
        decision="",
        dealt=write_cards(shown.dealt),
        cards=write_cards(shown.cards),
        dealer_cards=write_cards(shown.dealer_cards),
        category=str(shown.category),
        outcome="",
        stake_cents=wager.cents,
        payout_cents=0,
        lines=wager.lines,
        seat=seat,
    )


def settle(hand: Record, server_seed: bytes, decision: Any, table: Any) -> Record:
    """Give `hand` as it ends. It goes by its game, seeds, wager and side bet."""
    rules, wager = GAMES[hand.game], hand.wager
    if hand.seat is None:
        top = rules.shuffle(server_seed, hand.client_seed, hand.shuffle_version)
    else:
        top = _own_cards_and_the_dealers(hand, server_seed)
    first = rules.settle(top, wager, decision, table)
    others = []
    for stock in _stocks_of_later_lines(hand, server_seed, first.dealt):
        shown = rules.settle(first.dealt + stock, wager, decision, table)
        others.append(Line(write_cards(shown.cards), shown.category, shown.payout_cents or 0))
    return Record(
        game=hand.game,
        shuffle_version=hand.shuffle_version,
        commitment=commit(server_seed),
        client_seed=hand.client_seed,
        server_seed=server_seed.hex(),
        unit_cents=hand.unit_cents,
        units=hand.units,
        decision=str(decision),
        dealt=write_cards(first.dealt),
        cards=write_cards(first.cards),
        dealer_cards=write_cards(first.dealer_cards),
        category=str(first.category),
        outcome=str(first.outcome or ""),
        stake_cents=wager.cents + rules.raise_cents(wager, decision),
        payout_cents=(first.payout_cents or 0) + sum(line.payout_cents for line in others),
        lines=hand.lines,
        draws=write_draws(others),
        seat=hand.seat,
        table_seeds=hand.table_seeds,
        side_bet=hand.side_bet,
    )


def _own_cards_and_the_dealers(hand: Record, server_seed: bytes) -> Cards:
    """Find a hand in its round's deal, by the place of its client seed among the table's.

    Two seats may have sent the same seed. The cards that were dealt then say which this is.
    """
    table_seeds = hand.table_seeds or ""
    dealer_cards, hands = deal_to_all(server_seed, table_seeds, hand.shuffle_version)
    by_seed = zip(table_seeds.split(","), hands, strict=True)
    own = [cards for client_seed, cards in by_seed if client_seed == hand.client_seed]
    if not own or hand.game != CARIBBEAN_STUD.slug:
        raise ValueError("Its client seed is not among those of a table of Caribbean Stud.")
    return next((cards for cards in own if write_cards(cards) == hand.dealt), own[0]) + dealer_cards


def _stocks_of_later_lines(hand: Record, server_seed: bytes, dealt: Cards) -> list[Cards]:
    """Give each line from 2 on a shuffle of its own, of the deck without the cards dealt."""
    if hand.lines == 1:
        return []
    shuffle = SHUFFLES[hand.shuffle_version]
    rest = tuple(filterfalse(set(dealt).__contains__, GAMES[hand.game].deck))
    return [
        shuffle(rest, hand.game, server_seed, f"{hand.client_seed}:line{number}")
        for number in range(2, hand.lines + 1)
    ]
