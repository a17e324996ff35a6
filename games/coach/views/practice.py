"""The pages for practice, the daily challenge and the calculator."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie

from accounts.models import User
from games.coach import practice, services
from games.coach.models import QuizKind
from games.engine import GAMES, Rules
from games.models import PayTable
from games.views import live_context, table_context

TESTS_SHOWN = 5


@never_cache
@ensure_csrf_cookie
def page(request: HttpRequest) -> HttpResponse:
    rules, wanted = chosen_game(request), request.GET.get("kind", practice.HARD)
    context = live_context(rules)
    context["wanted"] = wanted
    if isinstance(request.user, User):
        offered = practice.topics_on_offer(
            rules.slug, context["pay_table"].read(), rules.columns[-1]
        )
        if wanted != QuizKind.TEST:
            try:
                offered[wanted] = practice.topic_title(rules.slug, wanted)
            except ValueError as error:
                context |= {"wanted": practice.HARD, "problem": error}
        tests = services.finished_tests(request.user, rules.slug)[:TESTS_SHOWN]
        context |= {
            "topics": offered,
            "test_length": services.QUIZ_LENGTHS[QuizKind.TEST],
            "tests": [(each, 100 * services.result_of_test(each).own) for each in tests],
        }
    return render(request, "coach/practice.html", context)


@never_cache
@ensure_csrf_cookie
def daily_challenge(request: HttpRequest) -> HttpResponse:
    rules, length = services.DAILY_GAME, services.QUIZ_LENGTHS[QuizKind.DAILY]
    house = PayTable(game=rules.slug, terms=rules.write_table(rules.house_table))
    return render(request, "coach/daily.html", table_context(house) | {"length": length})


def calculator(request: HttpRequest) -> HttpResponse:
    return render(request, "coach/calculator.html", live_context(chosen_game(request)))


def chosen_game(request: HttpRequest) -> Rules[Any, Any]:
    return GAMES.get(request.GET.get("game", "")) or next(iter(GAMES.values()))
