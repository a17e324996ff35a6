"""Grading and totalling settled hands, after the fact and outside any bet."""

import time
from collections.abc import Iterator, Mapping
from operator import add
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from games import bulk
from games.coach import totals
from games.coach.marks import Marks, Played, mark
from games.coach.models import Grade, PlayerTotal, Total
from games.coach.solvers import SolverBusy
from games.models import Game, Hand, State

# On SQLite, bets wait while a batch is stored.
BATCH = 1000
_RUNNING = (
    "number",
    "total_mistakes",
    "total_net_cents",
    "total_edge_microcents",
    "total_cost_microcents",
)


def ungraded() -> QuerySet[Hand]:
    return Hand.objects.filter(state=State.SETTLED, is_graded=False)


def catch_up(player_id: int | None = None, within_seconds: float = float("inf")) -> bool:
    """Grade one player's hands, or everyone's, a batch at least. Whether none is left."""
    deadline = time.monotonic() + within_seconds
    hands = ungraded().filter(player_id=player_id) if player_id else ungraded()
    in_turn = hands.order_by("player", "ended_at").values_list(*Played._fields)
    try:
        while batch := [*map(Played._make, in_turn[:BATCH])]:
            is_stored = _grade(batch)
            if is_stored and len(batch) < BATCH:
                break
            if time.monotonic() > deadline:
                return not hands.exists()
    except SolverBusy:
        return False
    return True


def grade_new(hands: list[Played]) -> None:
    """Hands in the order they ended, in the transaction that inserts them as already graded."""
    marks = dict(mark(hands))
    _take_turn()
    _store(hands, marks)


@transaction.atomic
def start_again() -> None:
    _take_turn()
    for model in (Grade, Total, PlayerTotal):
        model.objects.all().delete()
    Hand.objects.filter(is_graded=True).update(is_graded=False)


def latest(player_id: int, game: str) -> Grade | None:
    return Grade.objects.filter(player_id=player_id, game=game).order_by("number").last()


def _take_turn() -> None:
    """Graders share the totals, so they queue for rows that no bet locks."""
    list(Game.objects.select_for_update(no_key=True).order_by("pk").values("pk"))


def _grade(hands: list[Played]) -> bool:
    """False if another grader was quicker. The solving is done before any lock is taken."""
    marks = dict(mark(hands))
    with transaction.atomic():
        _take_turn()
        still_to_do = ungraded().filter(pk__in=[hand.id for hand in hands])
        if still_to_do.update(is_graded=True) < len(hands):
            transaction.set_rollback(True)
            return False
        _store(hands, marks)
    return True


def _store(hands: list[Played], marks: Mapping[UUID, Marks]) -> None:
    bulk.insert(Grade, [*_in_sequence(hands, marks)])
    totals.add(hands, marks)


def _in_sequence(hands: list[Played], marks: Mapping[UUID, Marks]) -> Iterator[dict[str, Any]]:
    """The rows of their grades."""
    sums: dict[tuple[int, str], list[int]] = {}
    for hand in (hand for hand in hands if hand.id in marks):
        seat, (cost, edge, *_) = (hand.player_id, hand.game), marks[hand.id]
        if seat not in sums:
            last = latest(*seat)
            sums[seat] = [getattr(last, name, 0) for name in _RUNNING]
        steps = 1, cost > 0, hand.payout_cents - hand.stake_cents, edge, cost
        sums[seat] = [*map(add, sums[seat], steps)]
        whose = {"hand_id": hand.id, "player_id": hand.player_id, "game": hand.game}
        yield {**whose, "cost_microcents": cost, **dict(zip(_RUNNING, sums[seat], strict=True))}
