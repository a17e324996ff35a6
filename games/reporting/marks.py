"""What the solver says of settled hands, many at a time."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from games.engine import GAMES, read_cards
from games.lazy_solver import slow_at_first, solver_for
from games.models import PayTable
from games.reporting import pricing
from games.reporting.models import MICRO

logger = logging.getLogger(__name__)


class Played(NamedTuple):
    id: UUID
    player_id: int
    ended_at: datetime
    game: str
    pay_table_id: int
    units: int
    unit_cents: int
    dealt: str
    dealer_cards: str
    decision: str
    category: str
    outcome: str
    stake_cents: int
    payout_cents: int
    finished_by_house: bool


class Marks(NamedTuple):
    cost_microcents: int
    edge_microcents: int
    expected_net_microcents: int
    variance: float
    ending: int  # its place among the game's endings
    chances: Sequence[float]  # of each ending, once the decision was made


def mark(hands: list[Played]) -> Iterator[tuple[UUID, Marks]]:
    """A damaged hand is the audit's business. It gets no marks, and holds up no other."""
    alike: defaultdict[tuple[int, int], list[Played]] = defaultdict(list)
    for hand in hands:
        alike[hand.pay_table_id, hand.units].append(hand)
    for pay_table in PayTable.objects.filter(pk__in={key[0] for key in alike}):
        for price in pricing.prices(pay_table):
            yield from _mark_alike(alike[pay_table.id, price.coins], pay_table, price)


def _mark_alike(
    hands: list[Played], pay_table: PayTable, price: pricing.Price
) -> Iterator[tuple[UUID, Marks]]:
    solver, terms = solver_for(pay_table.game), (pay_table.read(), price.coins)
    endings = [ending.name for ending in price.endings]
    played = {hand: read for hand in hands if (read := _read(hand, pay_table.game, endings))}
    if not played:
        return
    cards, decisions, ended = zip(*played.values(), strict=True)
    with slow_at_first(f"grade {pay_table.game}"):
        ways = solver.ways(cards, decisions)
    best_ways = solver.ways(cards, solver.best_decisions(cards, *terms))

    # In coins or antes. A gain is summed over all `common_ways`, and so is a whole number.
    nets, all_ways = [int(net * price.coins) for net in solver.nets(*terms)], solver.common_ways
    chances = ways / all_ways
    variances = (chances @ [net**2 for net in nets] - (chances @ nets) ** 2).clip(0)
    edge = (price.net * price.coins * MICRO).as_integer_ratio()
    columns = (ways @ nets, best_ways @ nets, variances, chances)
    for hand, ending, gain, best_gain, variance, its_chances in zip(
        played, ended, *(column.tolist() for column in columns), strict=True
    ):
        unit = hand.unit_cents
        # Rounded up, so that no mistake comes to nothing. The house's play is not the player's.
        cost = 0 if hand.finished_by_house else -(unit * MICRO * (gain - best_gain) // all_ways)
        expected = _rounded(unit * MICRO * gain, all_ways)
        edge_microcents = _rounded(unit * edge[0], edge[1])
        yield (
            hand.id,
            Marks(cost, edge_microcents, expected, variance * unit**2, ending, its_chances),
        )


def _rounded(numerator: int, denominator: int) -> int:
    return (2 * numerator + denominator) // (2 * denominator)


def _read(hand: Played, game: str, endings: list[str]) -> tuple[Any, Any, int] | None:
    rules = GAMES[game]
    try:
        cards = rules.visible_cards(read_cards(hand.dealt), read_cards(hand.dealer_cards))
        solver_for(game).check(cards)
        ending = endings.index(rules.ending(hand.category, hand.outcome))
        return cards, rules.read_decision(hand.decision), ending
    except ValueError as damage:
        logger.warning("Hand %s cannot be graded: %s", hand.id, damage)
        return None
