"""The statistics page."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from accounts.money import dollars
from games.coach import grading, standing
from games.coach.models import MICRO, Grade
from games.coach.solvers import solver_for
from games.coach.standing import Standing
from games.engine import GAMES, read_cards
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
    hand, solver = grade.hand, solver_for(grade.game)
    cards = hand.rules.seen(read_cards(hand.dealt), read_cards(hand.dealer_cards))
    best = solver.advise(cards, hand.pay_table.read(), hand.units).best.decision
    cents = grade.cost_microcents / MICRO
    symbols = [card.symbol for card in cards]
    return {
        "hand": hand,
        "up_card": "".join(symbols[5:]),
        "played": solver.decision_in_words(hand.rules.read_decision(hand.decision), symbols),
        "best": solver.decision_in_words(best, symbols),
        "cost": dollars(round(cents)) if cents >= 99.5 else f"{cents:.2g}¢",
    }
