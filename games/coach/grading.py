"""Grading and totalling settled hands, after the fact and outside any bet."""

import time
from collections.abc import Iterator, Mapping
from operator import add
from typing import TYPE_CHECKING, Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from casino.common import bulk
from games.coach.models import Grade, Regrade
from games.lazy_solver import SolverBusy
from games.models import Game, Hand, State
from games.reporting import daily_totals
from games.reporting.models import PlayerTotal, Total
from games.stored_rows import HandRow, hand_rows

if TYPE_CHECKING:
    from games.coach.hand_grades import HandGrade

# A batch is kept small because, on SQLite, bets wait while it is stored.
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
    """Grade at least one batch of a player's hands, or everyone's. Say whether all are graded."""
    deadline = time.monotonic() + within_seconds
    hands = ungraded().filter(player_id=player_id) if player_id else ungraded()
    in_turn = hands.order_by("player", "ended_at")
    try:
        while True:
            if Regrade.objects.exists():
                _clear_a_batch()
            elif not (batch := hand_rows(in_turn[:BATCH])) or (
                _grade(batch) and len(batch) < BATCH
            ):
                return True
            if time.monotonic() > deadline:
                return not hands.exists() and not Regrade.objects.exists()
    except SolverBusy:
        return False


def grade_new(hands: list[HandRow]) -> None:
    """Grade new hands, given in the order in which they ended.

    Call this in the transaction that inserts them as already graded.
    """
    grades = _ask_the_solver(hands)
    _lock_out_other_graders()
    _store(hands, grades)


@transaction.atomic
def start_again() -> None:
    """Have `catch_up` clear every grade and total, a batch at a time, and then make them anew."""
    _lock_out_other_graders()
    Regrade(pk=1).save()


def _clear_a_batch() -> None:
    started, derived = time.monotonic(), (Grade.objects, Total.objects, PlayerTotal.objects)
    with transaction.atomic():
        _lock_out_other_graders()
        if (regrade := Regrade.objects.first()) and not any(map(_delete_some, derived)):
            _mark_as_ungraded(regrade)
    # Pause for as long as the batch took. SQLite's waiting writers only poll, so otherwise no bet
    # would get its turn.
    time.sleep(min(0.2, time.monotonic() - started))


def _delete_some(rows: Any) -> int:
    return int(rows.filter(pk__in=rows.values("pk")[:BATCH]).delete()[0])


def _mark_as_ungraded(regrade: Regrade) -> None:
    rest = Hand.objects.filter(pk__gt=regrade.last_hand_id or UUID(int=0))
    if ids := list(rest.order_by("pk").values_list("pk", flat=True)[:BATCH]):
        rest.filter(pk__lte=ids[-1], is_graded=True).update(is_graded=False)
        Regrade.objects.update(last_hand_id=ids[-1])
    else:
        regrade.delete()


def latest(player_id: int, game: str) -> Grade | None:
    return Grade.objects.filter(player_id=player_id, game=game).order_by("number").last()


def _lock_out_other_graders() -> None:
    """Wait for any other grader to finish, as graders share the totals.

    They queue for the games' rows, which no bet locks.
    """
    list(Game.objects.select_for_update(no_key=True).order_by("pk").values("pk"))


def _grade(hands: list[HandRow]) -> bool:
    """Grade a batch of hands. Give False if another grader was quicker, or a regrade began.

    No lock is held while the solver works.
    """
    grades = _ask_the_solver(hands)
    with transaction.atomic():
        _lock_out_other_graders()
        still_to_do = ungraded().filter(pk__in=[hand.id for hand in hands])
        if Regrade.objects.exists() or still_to_do.update(is_graded=True) < len(hands):
            transaction.set_rollback(True)
            return False
        _store(hands, grades)
    return True


def _ask_the_solver(hands: list[HandRow]) -> dict[str, "HandGrade"]:
    from games.coach.hand_grades import grade_hands  # a process that only takes bets needs no NumPy

    return grade_hands(hands)


def _store(hands: list[HandRow], grades: Mapping[str, "HandGrade"]) -> None:
    bulk.insert(Grade, [*_grade_rows(hands, grades)])
    daily_totals.add(hands, {hand_id: grade.odds for hand_id, grade in grades.items()})


def _grade_rows(
    hands: list[HandRow], grades: Mapping[str, "HandGrade"]
) -> Iterator[dict[str, Any]]:
    """Give a `Grade` row for each graded hand, with the player's running totals in that game."""
    sums: dict[tuple[int, str], list[int]] = {}
    for hand in (hand for hand in hands if hand.id in grades):
        seat, (cost, edge, _) = (hand.player_id, hand.record.game), grades[hand.id]
        if seat not in sums:
            last = latest(*seat)
            sums[seat] = [getattr(last, name, 0) for name in _RUNNING]
        steps = 1, cost > 0, hand.record.net_cents, edge, cost
        sums[seat] = [*map(add, sums[seat], steps)]
        whose = {"hand_id": UUID(hand.id), "player_id": hand.player_id, "game": hand.record.game}
        yield {**whose, "cost_microcents": cost, **dict(zip(_RUNNING, sums[seat], strict=True))}
