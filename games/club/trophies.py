"""A player's trophies: the first of each hand on a pay table, and marks for runs of best play."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from games.club.models import TrophyCase
from games.coach import grading
from games.engine import GAMES
from games.stored_rows import HandRow

# Each mark's code, with the number of best plays in a row that earns it.
MARKS = {f"run_of_{length}": length for length in (10, 25, 100)}


def store(hands: Sequence[HandRow], grades: Sequence[Mapping[str, Any]]) -> None:
    stored = TrophyCase.objects.filter(player__in={hand.player_id for hand in hands})
    fields = ["firsts", "run", "longest_run"]
    cases = {
        (row["player_id"], row["game"]): row for row in stored.values("player_id", "game", *fields)
    }
    changed: dict[tuple[int, str], TrophyCase] = {}
    for hand, grade in zip(hands, grades, strict=True):
        seat = hand.player_id, hand.record.game
        if seat not in changed:
            changed[seat] = TrophyCase(**cases.get(seat) or {"player_id": seat[0], "game": seat[1]})
        _add_its_categories(changed[seat], hand)
        _add_its_decision(changed[seat], hand, grade["cost_microcents"])
    TrophyCase.objects.bulk_create(
        changed.values(),
        update_conflicts=True,
        unique_fields=["player", "game"],
        update_fields=fields,
    )


def cases_of(player_id: int, with_marks: bool) -> tuple[dict[str, TrophyCase], bool]:
    """Give a player's case in each game, with the hands just played, and say if that is all.

    Only the marks of those hands need the solver.
    """

    def read(waiting: list[HandRow]) -> dict[str, TrophyCase]:
        cases = {slug: TrophyCase(player_id=player_id, game=slug) for slug in GAMES}
        cases |= {case.game: case for case in TrophyCase.objects.filter(player=player_id)}
        grades = grading.solve(waiting) if with_marks else {}
        for hand in (each for each in waiting if each.record.game in GAMES):  # or it is damaged
            _add_its_categories(cases[hand.record.game], hand)
            if hand.id in grades:
                _add_its_decision(cases[hand.record.game], hand, grades[hand.id].cost_microcents)
        return cases

    return grading.TO_GRADE.read_with_the_waiting(read, player_id)


def _add_its_categories(case: TrophyCase, hand: HandRow) -> None:
    with suppress(ValueError):  # a damaged hand is for the audit to report
        for line in hand.record.every_line():
            case.firsts.setdefault(line.category, hand.id)


def _add_its_decision(case: TrophyCase, hand: HandRow, cost_microcents: int) -> None:
    """Lengthen or end the run. A decision that the house made does neither."""
    if hand.finished_by_house:
        return
    case.run = 0 if cost_microcents else case.run + 1
    if case.run > case.longest_run:
        case.longest_run = case.run
        case.firsts |= {code: hand.id for code, length in MARKS.items() if length == case.run}
