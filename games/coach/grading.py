"""Grading settled hands, after the fact and outside any bet."""

import logging
import time
from collections import defaultdict
from collections.abc import Iterator
from math import ceil
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from games.coach import pricing
from games.coach.models import MICRO, Grade
from games.coach.solvers import SolverBusy, slow_at_first, solver_for
from games.engine import GAMES, read_cards
from games.models import Hand, PayTable, State

logger = logging.getLogger(__name__)
BATCH = 500


class _Played(NamedTuple):
    id: UUID
    game: str
    pay_table_id: int
    units: int
    unit_cents: int
    dealt: str
    dealer_cards: str
    decision: str
    stake_cents: int
    payout_cents: int
    finished_by_house: bool


class _Marks(NamedTuple):
    cost_microcents: int
    edge_microcents: int


def ungraded() -> QuerySet[Hand]:
    return Hand.objects.filter(state=State.SETTLED, is_graded=False)


def catch_up(player_id: int | None = None, within_seconds: float = float("inf")) -> bool:
    """Grade one player's hands, or everyone's, a batch at least. Whether none is left."""
    deadline = time.monotonic() + within_seconds
    hands = ungraded().filter(player_id=player_id) if player_id else ungraded()
    try:
        while player := hands.values_list("player", flat=True).order_by("player").first():
            _grade_a_batch(player)
            if time.monotonic() > deadline:
                return not hands.exists()
    except SolverBusy:
        return False
    return True


def start_again() -> None:
    for player_id in list(User.objects.values_list("pk", flat=True)):
        with transaction.atomic():
            _lock(player_id)
            Grade.objects.filter(player_id=player_id).delete()
            Hand.objects.filter(player_id=player_id, is_graded=True).update(is_graded=False)


def latest(player_id: int, game: str) -> Grade | None:
    return Grade.objects.filter(player_id=player_id, game=game).order_by("number").last()


def _lock(player_id: int) -> None:
    """The user's row and not the wallet, so that graders take turns and bets do not."""
    User.objects.select_for_update(no_key=True).values("pk").get(pk=player_id)


def _grade_a_batch(player_id: int) -> None:
    """The solving is done before any lock is taken."""
    oldest = ungraded().filter(player_id=player_id).order_by("ended_at")
    hands = [_Played._make(row) for row in oldest.values_list(*_Played._fields)[:BATCH]]
    marks = dict(_mark(hands))
    with transaction.atomic():
        _lock(player_id)
        still_to_do = ungraded().filter(pk__in=[hand.id for hand in hands])
        if still_to_do.update(is_graded=True) == len(hands):
            Grade.objects.bulk_create(_in_sequence(player_id, hands, marks))
        else:
            transaction.set_rollback(True)  # another grader was quicker


def _mark(hands: list[_Played]) -> Iterator[tuple[UUID, _Marks]]:
    alike: defaultdict[tuple[int, int], list[_Played]] = defaultdict(list)
    for hand in hands:
        alike[hand.pay_table_id, hand.units].append(hand)
    for pay_table in PayTable.objects.filter(pk__in={key[0] for key in alike}):
        for price in pricing.prices(pay_table):
            yield from _mark_alike(alike[pay_table.id, price.coins], pay_table, price)


def _mark_alike(
    hands: list[_Played], pay_table: PayTable, price: pricing.Price
) -> Iterator[tuple[UUID, _Marks]]:
    solver, terms = solver_for(pay_table.game), (pay_table.read(), price.coins)
    played = {hand: seen for hand in hands if (seen := _as_played(hand, pay_table.game))}
    if not played:
        return
    cards, decisions = zip(*played.values(), strict=True)
    with slow_at_first(f"grade {pay_table.game}"):
        as_played = solver.expectations(cards, decisions, *terms)
    at_best = solver.expectations(cards, solver.best_decisions(cards, *terms), *terms)
    for hand, chosen, best in zip(played, as_played, at_best, strict=True):
        wager = hand.units * hand.unit_cents * MICRO
        # Rounded up, so that no mistake comes to nothing. The house's play is not the player's.
        cost = 0 if hand.finished_by_house else ceil(wager * (best - chosen))
        yield hand.id, _Marks(cost, round(wager * price.net))


def _as_played(hand: _Played, game: str) -> tuple[Any, Any] | None:
    """A damaged hand is the audit's business. It gets no grade, and holds up no other."""
    rules = GAMES[game]
    try:
        cards = rules.seen(read_cards(hand.dealt), read_cards(hand.dealer_cards))
        solver_for(game).check(cards)
        return cards, rules.read_decision(hand.decision)
    except ValueError as damage:
        logger.warning("Hand %s cannot be graded: %s", hand.id, damage)
        return None


def _in_sequence(player_id: int, hands: list[_Played], marks: dict[UUID, _Marks]) -> list[Grade]:
    none_yet = Grade(
        number=0,
        total_mistakes=0,
        total_net_cents=0,
        total_edge_microcents=0,
        total_cost_microcents=0,
    )
    last = {game: latest(player_id, game) or none_yet for game in {hand.game for hand in hands}}
    grades = []
    for hand in (hand for hand in hands if hand.id in marks):
        before, (cost, edge) = last[hand.game], marks[hand.id]
        last[hand.game] = Grade(
            hand_id=hand.id,
            player_id=player_id,
            game=hand.game,
            number=before.number + 1,
            cost_microcents=cost,
            total_mistakes=before.total_mistakes + (cost > 0),
            total_net_cents=before.total_net_cents + hand.payout_cents - hand.stake_cents,
            total_edge_microcents=before.total_edge_microcents + edge,
            total_cost_microcents=before.total_cost_microcents + cost,
        )
        grades.append(last[hand.game])
    return grades
