"""What a whole room sees of a tournament, worked out once for all who ask."""

import threading
import time
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from django.db.models import F

from core.microseconds import to_microseconds
from games.coach import grading
from games.lazy_solver import SolverBusy
from games.models import Hand
from games.stored_rows import HandRow, hand_rows
from games.tournaments import selectors, standings
from games.tournaments.models import Stage, Tournament
from games.tournaments.standings import Standing

BIG_HANDS_SHOWN = 3
# From this many entrants or hands, a board is worked out once for all who ask at about one time.
CROWD, MANY_HANDS = 20, 1000
_BOARDS_KEPT = 8
_boards: dict[str, "Board"] = {}
_working = threading.Lock()


class BigHand(NamedTuple):
    name: str
    category: str  # a code, as readers of every language share a board
    cards: str
    payout_cents: int  # what it added to the score: every line, and no side bet


@dataclass
class Board:
    rows: list[Standing]
    big_hands: list[BigHand]
    knows_the_skill: bool
    stage: Stage
    last_number: int  # of the latest entry, even if it has been removed
    made_at: float
    costs: dict[str, int] = field(default_factory=dict)  # of the hands not yet graded, by their id

    @property
    def is_large(self) -> bool:
        return len(self.rows) >= CROWD or sum(row.dealt for row in self.rows) >= MANY_HANDS

    @property
    def by_skill(self) -> list[Standing]:
        """Those with a place and then, while it runs, the others who can still earn one."""
        placed = [row for row in self.rows if row.skill_place]
        placed.sort(key=lambda row: (row.skill_place, row.number))
        hopeful = [row for row in self.rows if row.own_hands == row.hands > 0]
        hopeful = [row for row in hopeful if not (row.skill_place or row.has_left)]
        hopeful.sort(key=lambda row: (row.cost_microcents / row.hands, -row.hands))
        is_running = self.stage is Stage.RUNNING
        return (placed + hopeful * is_running) if self.knows_the_skill else []


def of(tournament: Tournament, most_seconds_old: float) -> Board:
    """Give the board. A large one may be a little old, or older still while it is being renewed."""
    kept, asked_at = _boards.get(tournament.code), time.monotonic()
    if kept and kept.is_large and kept.stage is tournament.stage:
        age = asked_at - kept.made_at
        if age < most_seconds_old or (_working.locked() and age < 4 * most_seconds_old):
            return kept
    with _working:
        kept = _boards.get(tournament.code)
        if kept and kept.made_at > asked_at and kept.stage is tournament.stage:
            return kept  # another thread began it while this one waited
        board = work_out(tournament, kept.costs if kept else {})
        _boards.pop(tournament.code, None)
        _boards[tournament.code] = board
        for code in [*_boards][:-_BOARDS_KEPT]:
            del _boards[code]
    return board


def work_out(tournament: Tournament, known_costs: dict[str, int]) -> Board:
    """Work the board out afresh. It writes nothing, so on SQLite no bet waits for it."""
    as_of = tournament.stage, tournament.entries.count(), time.monotonic()
    if tournament.confirmed_at:
        rows = standings.final(tournament)
        return Board(rows, [], True, *as_of)
    was_regrading = grading.TO_GRADE.is_restarting()
    # These are read first. One that the worker then grades is known by `graded_until`.
    ungraded = selectors.at_the_bet(tournament).filter(is_graded=False)
    waiting = hand_rows(ungraded.filter(selectors.settled_in_time(tournament)))
    rows = standings.by_winnings(tournament)
    # While a regrade clears the grades, a hand without one would seem to have cost nothing.
    knows_the_skill = not (was_regrading or grading.TO_GRADE.is_restarting())
    board = Board(rows, _big_hands(tournament, rows), knows_the_skill, *as_of)
    try:
        board.costs = _costs(waiting, known_costs)
    except SolverBusy:
        board.knows_the_skill = False
    else:
        standings.rank_by_skill(tournament, rows, _by_player(rows, waiting, board.costs))
    return board


def _costs(hands: list[HandRow], known: dict[str, int]) -> dict[str, int]:
    grades = grading.solve([hand for hand in hands if hand.id not in known])
    new = {hand_id: grade.cost_microcents for hand_id, grade in grades.items()}
    return {hand.id: known.get(hand.id) or new.get(hand.id, 0) for hand in hands}


def _by_player(rows: list[Standing], hands: list[HandRow], costs: dict[str, int]) -> Counter[int]:
    def moment(at: datetime | None) -> int:
        return to_microseconds(at) if at else 0

    spans = {row.player_id: (moment(row.graded_until), moment(row.last_dealt_at)) for row in rows}
    sums = Counter[int]()
    for hand in hands:
        graded_until, last_dealt_at = spans.get(hand.player_id, (0, 0))
        if graded_until <= hand.dealt_at <= last_dealt_at:
            sums[hand.player_id] += costs[hand.id]
    return sums


def _big_hands(tournament: Tournament, rows: list[Standing]) -> list[BigHand]:
    """Give the latest hands that paid eight times their bet, or on several lines three times."""
    least_cents = tournament.wager.cents * (8 if tournament.lines == 1 else 3)
    wins = selectors.at_the_bet(tournament).filter(
        selectors.settled_in_time(tournament),
        payout_cents__gt=F("stake_cents"),
        payout_cents__gte=least_cents,
    )
    of_player = {row.player_id: row for row in rows}

    def counts(hand: Hand) -> bool:
        row = of_player.get(hand.player_id)
        return bool(row and row.last_dealt_at and hand.dealt_at <= row.last_dealt_at)

    latest = [*filter(counts, wins.order_by("-ended_at")[: 4 * BIG_HANDS_SHOWN])]
    best = [(hand, hand.best_line) for hand in latest[:BIG_HANDS_SHOWN]]
    return [
        BigHand(of_player[hand.player_id].name, line.category, line.cards, hand.payout_cents or 0)
        for hand, line in best
    ]
