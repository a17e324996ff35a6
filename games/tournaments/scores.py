"""Each entrant's score: counted from their hands, and kept up as further hands end.

A bet adds its hand to the score. What the decision cost needs the solver, so the worker adds that.
"""

import time
from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import BooleanField, Case, Exists, ExpressionWrapper, F, OuterRef, When

from accounts import ledger
from core.bulk import batches
from games.coach import grading
from games.models import Hand
from games.stored_rows import hand_rows
from games.tournaments import selectors
from games.tournaments.models import Entry, Score, Tournament, UngradedTurn

_KEPT_BY_A_BET = ("dealt", "hands", "own_hands", "score_cents", "big_win_at")
_HANDS_SOLVED_AT_ONCE = 1000
_SCORES_WRITTEN_AT_ONCE = 20  # as bets on SQLite wait meanwhile


class Count(NamedTuple):
    score: Score  # not saved
    ungraded: list[UUID]  # the hands whose cost it lacks


def count(entry: Entry) -> Count:
    """Work an entrant's score out from their hands."""
    tournament, score, ungraded = entry.tournament, Score(entry_id=entry.pk), []
    turns = selectors.turns_of(entry).values_list(
        "pk",
        ExpressionWrapper(selectors.settled_in_time(tournament), BooleanField()),
        F("payout_cents") - F("stake_cents"),
        "finished_by_house",
        Case(When(payout_cents__gte=tournament.big_win_cents, then="ended_at")),
        "grade__cost_microcents",
    )
    full_stake_cents = tournament.full_stake_cents
    for hand_id, has_scored, net_cents, by_house, big_win_at, cost_microcents in turns:
        score.dealt += 1
        if not has_scored:
            continue
        _add_a_hand(score, full_stake_cents + net_cents, by_house, big_win_at)
        if cost_microcents is None:
            ungraded.append(hand_id)
        else:
            score.hands_graded += 1
            score.cost_microcents += cost_microcents
    return Count(score, ungraded)


def count_and_grade(entry: Entry) -> Score:
    score, ungraded = count(entry)
    score.cost_microcents += sum(costs_of(ungraded).values())
    score.hands_graded = score.hands
    return score


def _add_a_hand(score: Score, cents: int, by_house: bool, big_win_at: datetime | None) -> None:
    """Add a hand that scores `cents`.

    That is all that it was paid, plus whatever it could still have staked, such as a folded hand's
    two antes. It leaves out the side bet, which not every entrant places.
    """
    score.hands += 1
    score.own_hands += not by_house
    score.score_cents += cents
    score.big_win_at = big_win_at or score.big_win_at


def costs_of(hand_ids: Collection[UUID]) -> dict[UUID, int]:
    """Give what each hand's decision cost, in microcents. A damaged hand cost nothing."""
    if not hand_ids:
        return {}
    grades = grading.solve(hand_rows(Hand.objects.filter(pk__in=hand_ids)))
    found = {UUID(hand_id): grade.cost_microcents for hand_id, grade in grades.items()}
    return dict.fromkeys(hand_ids, 0) | found


def keep_up(hand: Hand) -> list[str]:
    """Add a deal or its ending to the scores that it counts for, and give their codes.

    The player's wallet must be locked. A score that the hand cannot follow from is counted anew.
    """
    entries = selectors.entries_counting(hand)
    for entry in entries:
        tournament, score = entry.tournament, getattr(entry, "score", None)
        if score and hand.is_open and score.dealt < tournament.hands:
            score.dealt += 1
            score.save(update_fields=["dealt"])
        elif score and not hand.is_open and score.hands < score.dealt:
            is_big = hand.record.payout_cents >= tournament.big_win_cents
            cents = tournament.full_stake_cents + hand.record.net_cents
            _add_a_hand(score, cents, hand.finished_by_house, hand.ended_at if is_big else None)
            score.save(update_fields=_KEPT_BY_A_BET)
            UngradedTurn.objects.create(score=score, hand_id=hand.pk)
        else:
            _store(count(entry))
    return [entry.tournament.code for entry in entries]


def _store(counted: Count) -> None:
    score, ungraded = counted
    score.save()
    UngradedTurn.objects.filter(score=score.pk).delete()
    UngradedTurn.objects.bulk_create(UngradedTurn(score=score, hand_id=each) for each in ungraded)


@transaction.atomic
def forget(tournaments: Collection[Tournament]) -> None:
    """Delete some tournaments' scores. Those that are still needed are then counted anew."""
    scores = Score.objects.filter(entry__in=Entry.objects.filter(tournament__in=tournaments))
    list(scores.select_for_update().order_by("pk").values("pk"))  # as `_grade` locks them
    scores.delete()


def missing(tournament: Tournament) -> list[Entry]:
    """Give the entries that have hands but no score, as after an upgrade."""
    unscored = tournament.entries.filter(score=None, removed_for="")
    hands = selectors.at_the_bet(tournament).filter(player=OuterRef("player"))
    return list(unscored.filter(Exists(hands)))


def _all_missing() -> list[Entry]:
    unconfirmed = Tournament.objects.filter(confirmed_at=None)
    return [entry for tournament in unconfirmed for entry in missing(tournament)]


def has_work() -> bool:
    return UngradedTurn.objects.exists() or bool(_all_missing())


def store_missing(deadline: float = float("inf")) -> bool:
    """Count and store the scores that are missing. Say whether there was time for all."""
    for entry in _all_missing():
        with transaction.atomic():
            ledger.lock(entry.player_id)
            _store(count(entry))
        if time.monotonic() > deadline:
            return False
    return True


def catch_up(within_seconds: float = float("inf")) -> bool:
    """Store the scores that are missing, and add the waiting costs. Say whether all is done."""
    deadline = time.monotonic() + within_seconds
    if not store_missing(deadline):
        return False
    while waiting := list(UngradedTurn.objects.order_by("pk")[:_HANDS_SOLVED_AT_ONCE]):
        _grade(waiting)
        if len(waiting) < _HANDS_SOLVED_AT_ONCE:
            break
        if time.monotonic() > deadline:
            return False
    return True


def _grade(waiting: list[UngradedTurn]) -> None:
    costs, by_score = costs_of({turn.hand_id for turn in waiting}), defaultdict(list)
    for turn in waiting:
        by_score[turn.score_id].append(turn)
    # Scores are locked in order, as a bet locks them, and before their turns.
    for score_ids in batches(sorted(by_score), _SCORES_WRITTEN_AT_ONCE):
        with transaction.atomic():
            scores = Score.objects.select_for_update().filter(pk__in=score_ids).order_by("pk")
            locked = list(scores)
            turns = UngradedTurn.objects.filter(
                pk__in=[turn.pk for each in score_ids for turn in by_score[each]]
            )
            still_waiting = set(turns.values_list("pk", flat=True))  # another worker may be here
            turns.delete()
            for score in locked:
                own = [turn for turn in by_score[score.pk] if turn.pk in still_waiting]
                score.hands_graded += len(own)
                score.cost_microcents += sum(costs[turn.hand_id] for turn in own)
                score.save(update_fields=["hands_graded", "cost_microcents"])
