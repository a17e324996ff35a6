"""What a whole room sees of a tournament, worked out once for all who ask."""

import threading
import time
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from heapq import nlargest
from typing import NamedTuple
from uuid import UUID

from django.db.models import F, Sum

from core import jobs
from games.lazy_solver import SolverBusy
from games.tournaments import scores, selectors, standings
from games.tournaments.models import Entry, Score, Stage, Tournament
from games.tournaments.standings import Standing

BIG_HANDS_SHOWN = 3
# From this many entrants or hands, a board is worked out once for all who ask at about one time.
CROWD, MANY_HANDS = 20, 1000
_BOARDS_KEPT = 8
# With more hands than this waiting for the worker, nobody is ranked by skill until it catches up.
MOST_UNGRADED = 3000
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
    costs: dict[UUID, int] = field(default_factory=dict)  # of the hands not yet graded, by their id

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


def work_out(tournament: Tournament, known_costs: dict[UUID, int]) -> Board:
    """Work the board out afresh. It writes nothing, so on SQLite no bet waits for it."""
    as_of = tournament.stage, tournament.entries.count(), time.monotonic()
    if tournament.confirmed_at:
        return Board(standings.final(tournament), [], True, *as_of)
    counted = _read_scores(tournament)
    costs = _add_the_waiting_costs(counted, known_costs)
    rows = standings.rank(tournament, [each.score for each in counted])
    return Board(rows, _big_hands(rows), costs is not None, *as_of, costs or {})


def _read_scores(tournament: Tournament) -> list[scores.Count]:
    counted = {entry.pk: scores.count(entry) for entry in scores.missing(tournament)}
    kept = Score.objects.filter(entry__tournament=tournament, entry__removed_for="")
    waiting_for = kept.aggregate(hands=Sum(F("hands") - F("hands_graded"), default=0))["hands"]
    if waiting_for > MOST_UNGRADED:
        return [*counted.values(), *(scores.Count(score, []) for score in kept)]
    # One statement reads the scores with their turns, which bets add and the worker takes away.
    stored: dict[int, scores.Count] = {}
    for score in kept.annotate(hand_id=F("ungraded__hand_id")):
        ungraded = stored.setdefault(score.pk, scores.Count(score, [])).ungraded
        ungraded += filter(None, [score.hand_id])
    return [*(counted | stored).values()]


def _add_the_waiting_costs(
    counted: list[scores.Count], known: dict[UUID, int]
) -> dict[UUID, int] | None:
    """Add to the scores what the worker has not reached. Give those costs, or None if it cannot."""
    if sum(score.hands - score.hands_graded for score, _ in counted) > MOST_UNGRADED:
        return None
    waiting = {hand_id for _, ungraded in counted for hand_id in ungraded}
    try:
        costs = known | scores.costs_of(waiting - known.keys())
    except (SolverBusy, jobs.Failed):
        return None
    for score, ungraded in counted:
        score.hands_graded += len(ungraded)
        score.cost_microcents += sum(costs[hand_id] for hand_id in ungraded)
    return {hand_id: costs[hand_id] for hand_id in waiting}


def _big_hands(rows: list[Standing]) -> list[BigHand]:
    """Give the latest big wins, which can only be of the entrants who had one last."""
    winners = [(row.big_win_at, row.entry_id, row.name) for row in rows if row.big_win_at]
    wins = [
        (ended_at, hand._replace(name=name))
        for big_win_at, entry_id, name in nlargest(BIG_HANDS_SHOWN, winners)
        for ended_at, hand in _big_hands_of(entry_id, big_win_at)
    ]
    return [hand for _, hand in nlargest(BIG_HANDS_SHOWN, wins)]


@lru_cache(maxsize=_BOARDS_KEPT * BIG_HANDS_SHOWN)
def _big_hands_of(entry_id: int, until: datetime) -> list[tuple[datetime | None, BigHand]]:
    entry = Entry.objects.select_related("tournament").get(pk=entry_id)
    wins = selectors.counted_hands(entry).filter(
        payout_cents__gte=entry.tournament.big_win_cents, ended_at__lte=until
    )
    best = [(hand, hand.best_line) for hand in wins.order_by("-ended_at")[:BIG_HANDS_SHOWN]]
    return [
        (hand.ended_at, BigHand("", line.category, line.cards, hand.payout_cents or 0))
        for hand, line in best
    ]
