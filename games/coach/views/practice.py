"""The pages for practice, the daily challenge and the calculator."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie

from accounts.models import User
from games.coach import practice, services, strategy_cards
from games.coach.models import QuizKind
from games.coach.views.chosen_table import chosen_game, study_context, study_links, takes_a_machine
from games.models import PayTable
from games.my_machines.models import OwnMachine
from games.views import table_context

TESTS_SHOWN = 5


@never_cache
@ensure_csrf_cookie
@takes_a_machine
def page(request: HttpRequest, machine: OwnMachine | None) -> HttpResponse:
    rules, wanted = chosen_game(request, machine), request.GET.get("kind", practice.HARD)
    context = study_context(rules, machine)
    context["wanted"] = wanted
    if isinstance(request.user, User):
        column = rules.slug, context["table"], rules.columns[-1], machine
        is_waiting = strategy_cards.ask(*column).is_on_its_way
        offered = practice.topics_on_offer(*column)
        if wanted != QuizKind.TEST:
            try:
                offered = _with_topic(
                    offered, wanted, practice.topic_title(rules.slug, wanted, machine)
                )
            except ValueError as error:
                context |= {"wanted": practice.HARD, "problem": error}
        tests = services.finished_tests(request.user, rules.slug, machine)[:TESTS_SHOWN]
        context |= {
            "topics": offered,
            "is_waiting": is_waiting,
            "test_length": services.QUIZ_LENGTHS[QuizKind.TEST],
            "tests": [(each, services.result_of_test(each).own) for each in tests],
        }
    return render(request, "coach/practice.html", context)


def _with_topic(offered: dict[str, str], topic: str, title: str) -> dict[str, str]:
    """Add a topic to those on offer. It replaces one of the same title, which is the same drill."""
    return {topic if its == title else each: its for each, its in offered.items()} | {topic: title}


@never_cache
@ensure_csrf_cookie
def daily_challenge(request: HttpRequest) -> HttpResponse:
    rules, length = services.DAILY_GAME, services.QUIZ_LENGTHS[QuizKind.DAILY]
    house = PayTable(game=rules.slug, terms=rules.write_table(rules.house_table))
    context = table_context(house) | {"length": length, "study_links": study_links(rules)}
    return render(request, "coach/daily.html", context)


@never_cache
@takes_a_machine
def calculator(request: HttpRequest, machine: OwnMachine | None) -> HttpResponse:
    context = study_context(chosen_game(request, machine), machine)
    return render(request, "coach/calculator.html", context)
