"""Drills, tests and the daily challenge: ask a question, and score its first answer."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from fractions import Fraction
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F, QuerySet

from accounts.models import User
from accounts.refusals import TimedOut
from core import gaming_day
from games.coach import advice, difference_drills, practice
from games.coach.models import DailyHands, Question, Quiz, QuizKind
from games.engine import DOUBLE_JOKER, GAMES, read_cards, write_cards
from games.lazy_solver import advise, solver_for
from games.models import Game
from games.my_machines.models import OwnMachine
from games.my_machines.selectors import NoSuchMachine, table_to_study
from games.my_machines.services import holding
from games.payouts import pricing
from games.wording import name_figure

# The daily challenge is hard hands, the same for everyone. It ranks nobody.
DAILY_GAME, DAILY_COINS = DOUBLE_JOKER, 5
QUIZ_LENGTHS: dict[str, int] = {QuizKind.TEST: 50, QuizKind.DAILY: 10}
# In a drill, a missed hand is back after 3 more. If it is then right, it is back after 10, and 30.
COMEBACKS = (3, 10, 30)


class TestResult(NamedTuple):
    figure: str  # the name of the figure that the game is quoted by
    own: float
    best: float


def open_drill(player: User, game: str, topic: str, machine: OwnMachine | None = None) -> Quiz:
    """Begin the player's drill on a topic, or go on with it. Raises ValueError if there is none."""
    practice.topic_title(game, topic, machine)
    with holding(machine):
        return _quiz(player, game, machine, QuizKind.DRILL, topic)


def open_test(player: User, game: str, machine: OwnMachine | None = None) -> Quiz:
    """Give the player's unfinished test, or begin the next."""
    number = finished_tests(player, game, machine).count() + 1
    with holding(machine):
        test = _quiz(player, game, machine, QuizKind.TEST, str(number))
        if machine and not test.tried:  # from its first answer on, a test keeps its table
            test.terms = machine.rules.write_table(machine.table)
            test.best_net = str(machine.price.net)
            test.save(update_fields=["terms", "best_net"])
    return test


def _quiz(player: User, game: str, machine: OwnMachine | None, kind: QuizKind, topic: str) -> Quiz:
    quiz, _ = player.quizzes.get_or_create(game=game, machine=machine, kind=kind, topic=topic)
    quiz.machine = machine  # so that it is not read again, by when it may be gone
    return quiz


def open_daily_challenge(player: User) -> Quiz:
    _check_no_time_out(player)
    today = str(gaming_day.today())
    return player.quizzes.get_or_create(game=DAILY_GAME.slug, kind=QuizKind.DAILY, topic=today)[0]


def finished_tests(player: User, game: str, machine: OwnMachine | None) -> QuerySet[Quiz]:
    tests = player.quizzes.filter(game=game, machine=machine, kind=QuizKind.TEST)
    return tests.filter(tried=QUIZ_LENGTHS[QuizKind.TEST]).order_by("-begun_at")


def _check_no_time_out(player: User) -> None:
    if (until := player.wallet.timed_out_until) and player.wallet.is_timed_out:
        raise TimedOut(until)


def next_question(quiz: Quiz) -> Question | None:
    """Give the question that is waiting. There is none once a quiz is over, or has no material."""
    number = quiz.tried + 1
    if number > QUIZ_LENGTHS.get(quiz.kind, number):
        return None
    if waiting := quiz.questions.filter(number=number).first():
        return waiting
    if not (fields := _new_question(quiz)):
        return None
    with _holding_its_machine(quiz):
        return quiz.questions.get_or_create(defaults=fields, number=number)[0]


@contextmanager
def _holding_its_machine(quiz: Quiz) -> Iterator[None]:
    """A quiz goes with its machine, and also with one that it compares that machine with."""
    with holding(quiz.machine):
        if quiz.machine and not Quiz.objects.filter(pk=quiz.pk).exists():
            raise NoSuchMachine
        yield


def _new_question(quiz: Quiz) -> dict[str, Any] | None:
    rules, machine = GAMES[quiz.game], quiz.machine
    pay_table = None if machine else Game.live_table(quiz.game)
    if quiz.kind == QuizKind.DAILY:
        cards_of_the_day = _daily_hands(date.fromisoformat(quiz.topic))
        return {"cards": cards_of_the_day[quiz.tried], "coins": DAILY_COINS}
    if quiz.topic == practice.MISTAKES:
        turn = quiz.questions.filter(comeback=0).count()
        if not (hand := practice.past_mistake(quiz.player_id, quiz.game, turn)):
            return None
        played = {"cards": write_cards(hand.visible_cards), "coins": hand.units, "hand_id": hand.id}
        return played if machine else played | {"pay_table": hand.pay_table}
    coins, cards = rules.columns[-1], None
    if quiz.kind == QuizKind.TEST:
        # A test is dealt as the game is, or its score would be no estimate of a return.
        cards = tuple(random.sample(rules.deck, rules.cards_seen))
        pay_table = _table_of_the_test(quiz) or pay_table
    elif not difference_drills.is_one(quiz.topic):
        cards = practice.hand_about(
            quiz.game, quiz.topic, table_to_study(quiz.game, machine), coins
        )
    elif machine and (other := difference_drills.by_topic(machine).get(quiz.topic)):
        cards = difference_drills.pick_hand(machine, other)
    return {"cards": write_cards(cards), "pay_table": pay_table, "coins": coins} if cards else None


def _daily_hands(day: date) -> list[str]:
    """Give a day's hands. Its first request draws them, and whoever stores them first wins."""
    if not (stored := DailyHands.objects.filter(date=day).first()):
        hands = [
            write_cards(practice.hard_hand(DAILY_GAME.slug, DAILY_GAME.house_table, DAILY_COINS))
            for _ in range(QUIZ_LENGTHS[QuizKind.DAILY])
        ]
        stored = DailyHands.objects.get_or_create({"hands": hands}, date=day)[0]
    return list(stored.hands)


def _table_of_the_test(quiz: Quiz) -> Any:
    return getattr(quiz.questions.filter(number=1).first(), "pay_table", None)


def answer_question(quiz: Quiz, question: Question, decision: object) -> dict[str, Any]:
    """Score a question's first answer, and give the advice. A later answer changes nothing."""
    if quiz.kind == QuizKind.DAILY:
        _check_no_time_out(quiz.player)
    cards, table = read_cards(question.cards), question.table
    choices = advise(quiz.game, cards, table, question.coins).choices
    cost = choices[0].ev - next(each.ev for each in choices if each.decision == decision)
    with _holding_its_machine(quiz):
        _score(quiz, question, str(decision), cost)
        quiz.refresh_from_db(fields=["tried", "right", "cost"])
        question.refresh_from_db(fields=["decision", "is_right"])
    return advice.on_cards(
        quiz.game, cards, table, question.coins, with_reasons=True, machine=quiz.machine
    )


@transaction.atomic
def _score(quiz: Quiz, question: Question, decision: str, cost: Fraction) -> None:
    waiting = Quiz.objects.filter(pk=quiz.pk, tried=question.number - 1)
    if not waiting.update(
        tried=question.number, right=F("right") + int(not cost), cost=F("cost") + float(cost)
    ):
        return
    quiz.questions.filter(pk=question.pk).update(decision=decision, is_right=not cost)
    comeback = 1 if cost else question.comeback and question.comeback + 1
    if quiz.kind == QuizKind.DRILL and 0 < comeback <= len(COMEBACKS):
        _bring_back(question, comeback)


def _bring_back(question: Question, comeback: int) -> None:
    later = question.quiz.questions.filter(number__gt=question.number)
    taken = {*later.values_list("number", flat=True)}
    number = question.number + COMEBACKS[comeback - 1]
    while number in taken:
        number += 1
    # The player's five cards are shuffled, so that the answer cannot be remembered by its places.
    cards = read_cards(question.cards)
    question.quiz.questions.create(
        number=number,
        comeback=comeback,
        cards=write_cards([*random.sample(cards[:5], 5), *cards[5:]]),
        **{name: getattr(question, name) for name in ("pay_table", "coins", "hand_id")},
    )


def result_of_test(quiz: Quiz) -> TestResult:
    """Estimate the player's figure: that of best play, less what their answers gave up."""
    if quiz.machine_id:
        best_net = Fraction(quiz.best_net)
    else:
        best_net = pricing.prices(_table_of_the_test(quiz), wait=True)[-1].net
    own_net, quote = (
        best_net - Fraction(quiz.cost) / quiz.tried,
        solver_for(quiz.game).quoted_figure,
    )
    (figure, own), (_, best) = quote(own_net), quote(best_net)
    return TestResult(name_figure(figure), float(own), float(best))
