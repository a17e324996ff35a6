"""Grade settled hands: what each decision cost, beside the best one."""

from collections.abc import Mapping, Sequence
from operator import add
from typing import TYPE_CHECKING, Any
from uuid import UUID

from django.db.models import QuerySet

from core import bulk
from games.backlog import Backlog
from games.coach.models import Grade, Regrade
from games.signals import hands_graded
from games.stored_rows import HandRow

if TYPE_CHECKING:
    from games.payouts.expectations import HandGrade

Grades = Mapping[str, "HandGrade"]
_RUNNING_TOTALS = (
    *("number", "total_mistakes", "total_net_cents"),
    *("total_edge_microcents", "total_cost_microcents"),
)


def solve(hands: list[HandRow]) -> Grades:
    """Grade these hands, by their ids, and store nothing."""
    if not hands:
        return {}
    from games.payouts import expectations  # so that NumPy loads only where it is needed

    return expectations.grades_by_hand(hands)


def _store(hands: list[HandRow], grades: Grades) -> None:
    rows = _grade_rows(hands, grades)
    bulk.insert(Grade, rows)
    hands_graded.send(None, hands=[hand for hand in hands if hand.id in grades], grades=rows)


TO_GRADE = Backlog("is_graded", solve, _store, stored_in=[Grade], restart=Regrade)


def unsaved_grades(player_id: int) -> tuple[list[Grade], bool]:
    """Grade a player's hands that the worker has yet to reach, and say whether that is all."""
    return TO_GRADE.read_with_the_waiting(
        lambda hands: [Grade(**row) for row in _grade_rows(hands, solve(hands))], player_id
    )


def latest_grade(player_id: int, game: str) -> QuerySet[Grade]:
    """Select the last stored grade, if there is one. It has the player's totals in the game."""
    return Grade.objects.filter(player_id=player_id, game=game).order_by("-number")[:1]


def _grade_rows(hands: list[HandRow], grades: Grades) -> list[dict[str, Any]]:
    """Give a `Grade` row for each graded hand, with the player's running totals in that game."""
    sums: dict[tuple[int, str], Sequence[int]] = {}
    rows = []
    for hand in (hand for hand in hands if hand.id in grades):
        seat, (cost, edge) = (hand.player_id, hand.record.game), grades[hand.id]
        if seat not in sums:
            sums[seat] = next(
                iter(latest_grade(*seat).values_list(*_RUNNING_TOTALS)), [0] * len(_RUNNING_TOTALS)
            )
        sums[seat] = [*map(add, sums[seat], (1, cost > 0, hand.record.net_cents, edge, cost))]
        whose = {"hand_id": UUID(hand.id), "player_id": hand.player_id, "game": hand.record.game}
        totals = dict(zip(_RUNNING_TOTALS, sums[seat], strict=True))
        rows.append({**whose, "cost_microcents": cost, **totals})
    return rows
