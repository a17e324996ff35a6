"""The statistics page."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from games.coach import advice, grading, standing
from games.coach.models import Grade
from games.coach.standing import Standing
from games.engine import GAMES
from games.web.chart import chart
from games.web.signed_in import PlayerRequest, player_page

MISTAKES_SHOWN = 10


@player_page
def page(request: PlayerRequest) -> HttpResponse:
    # One batch covers the hands just played. A longer backlog is the worker's.
    is_up_to_date = grading.catch_up(request.user.pk, within_seconds=0)
    histories = {rules: standing.over_time(request.user.pk, slug) for slug, rules in GAMES.items()}
    played = {rules: history for rules, history in histories.items() if history}
    context = {
        "is_up_to_date": is_up_to_date,
        "overall": sum((history[-1] for history in played.values()), Standing()),
        "played": [(rules, history[-1], chart(history)) for rules, history in played.items()],
        "mistakes": [*map(_mistake, standing.mistakes(request.user.pk)[:MISTAKES_SHOWN])],
    }
    return render(request, "coach/statistics.html", context)


def _mistake(grade: Grade) -> dict[str, Any]:
    return {"hand": grade.hand, "cost": grade.cost, **advice.in_words(grade.hand)}
