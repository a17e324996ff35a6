"""The pages for practice, and for the daily challenge."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie

from accounts.models import User
from games.coach import quizzes, topics
from games.coach.models import QuizKind
from games.models import PayTable
from games.web.pages import chosen_game, live_context, table_context

TESTS_SHOWN = 5


@never_cache
@ensure_csrf_cookie
def page(request: HttpRequest) -> HttpResponse:
    rules, wanted = chosen_game(request), request.GET.get("kind", topics.HARD)
    context = live_context(rules)
    context["wanted"] = wanted
    if isinstance(request.user, User):
        offered = topics.on_offer(rules.slug, context["pay_table"].read(), rules.columns[-1])
        if wanted != QuizKind.TEST:
            try:
                offered[wanted] = topics.title(rules.slug, wanted)
            except ValueError as error:
                context |= {"wanted": topics.HARD, "problem": error}
        tests = quizzes.finished(request.user, QuizKind.TEST).filter(game=rules.slug)[:TESTS_SHOWN]
        context |= {
            "topics": offered,
            "test_length": quizzes.LENGTHS[QuizKind.TEST],
            "tests": [(each, 100 * quizzes.figures_of_a_test(each)[1]) for each in tests],
        }
    return render(request, "coach/practice.html", context)


@never_cache
@ensure_csrf_cookie
def daily_challenge(request: HttpRequest) -> HttpResponse:
    rules, length = quizzes.DAILY_GAME, quizzes.LENGTHS[QuizKind.DAILY]
    house = PayTable(game=rules.slug, terms=rules.write_table(rules.house_table))
    return render(request, "coach/daily.html", table_context(house) | {"length": length})
