"""The statistics page."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from accounts.access import PlayerRequest, player_page
from core.charts import LineChart
from games.coach import advice, grading, mistake_kinds, selectors
from games.coach.mistake_kinds import Decided, Review
from games.coach.models import Grade
from games.coach.selectors import PlayerResult
from games.engine import GAMES
from games.lazy_solver import SolverBusy
from games.payouts import side_bet_totals

MISTAKES_SHOWN = 10


@player_page
def page(request: PlayerRequest) -> HttpResponse:
    unsaved, is_up_to_date = grading.unsaved_grades(request.user.pk)
    histories = {
        rules: selectors.over_time(request.user.pk, slug, unsaved) for slug, rules in GAMES.items()
    }
    played = {rules: history for rules, history in histories.items() if history}
    latest = mistake_kinds.latest_decisions(request.user.pk, unsaved)
    mistakes = selectors.costliest_mistakes(request.user.pk, MISTAKES_SHOWN, unsaved)
    try:
        reviews = mistake_kinds.review([*latest, *map(Decided.of, mistakes)])
    except SolverBusy:
        reviews, is_up_to_date = {}, False
    recent = [latest[:n] for n in mistake_kinds.RECENT if len(latest) >= n]
    overall = sum((history[-1] for history in played.values()), PlayerResult())
    side_bets = side_bet_totals.summed(placed := request.user.side_bets.all())
    context = {
        "recent": [
            (mistake_kinds.result_of(each), mistake_kinds.times_by_a_card(each, reviews))
            for each in recent
        ],
        "decisions_grouped": len(latest),
        "causes": mistake_kinds.by_cause(latest, reviews),
        "kinds": mistake_kinds.by_kind(latest, reviews)[:MISTAKES_SHOWN],
        "is_up_to_date": is_up_to_date,
        "overall": overall,
        "result_cents": overall.net_cents + side_bets.net_cents,
        "played": [(rules, history[-1], _chart(history)) for rules, history in played.items()],
        "side_bets": side_bets,
        "side_prizes": side_bet_totals.prizes(placed, side_bets),
        "mistakes": [_mistake(grade, reviews.get(Decided.of(grade))) for grade in mistakes],
    }
    return render(request, "coach/statistics.html", context)


def _chart(history: list[PlayerResult]) -> LineChart:
    lines = {
        "best": [each.edge_cents for each in history],
        "expected": [each.expected_cents for each in history],
        "actual": [each.net_cents for each in history],
    }
    return LineChart([each.hands for each in history], lines)


def _mistake(grade: Grade, review: Review | None) -> dict[str, Any]:
    facts = {"hand": grade.hand, "cost": grade.cost, "verdict": review and review.verdict}
    return facts | advice.describe_play(grade.hand)
