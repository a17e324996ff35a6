"""The coach over HTTP: odds, advice, practice and quizzes. No answer is sent before it is due."""

from typing import Any
from uuid import UUID

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import PlayerView
from games.coach import advice, difference_drills, grading, mistake_kinds, practice, services
from games.coach.models import QuizKind
from games.coach.serializers import (
    AccuracySerializer,
    AdviceSerializer,
    Answer,
    CardsQuery,
    MachineQuery,
    Marked,
    OddsSerializer,
    PracticeQuery,
    PracticeSerializer,
    QuizChoice,
    QuizSerializer,
    ReasonsQuery,
    quiz_as_json,
)
from games.engine import GAMES, Rules, read_cards
from games.lazy_solver import solver_for
from games.models import Game
from games.my_machines.models import OwnMachine
from games.my_machines.selectors import machine_of, table_to_study
from games.payouts import pricing
from games.tournaments.selectors import check_the_coach_is_on
from games.translation import translated


class StudyView(PlayerView):
    """A view that works under the site's table, or under one of the player's machines."""

    def machine_in(self, query: dict[str, Any], rules: Rules[Any, Any]) -> OwnMachine | None:
        if "machine" not in query:
            return None
        if not self.request.user.is_authenticated:
            raise exceptions.NotAuthenticated
        machine = machine_of(self.player, str(query["machine"]))
        if machine.rules is not rules:
            reason = _("That machine is for %(its_game)s, not %(game)s.")
            names = {"its_game": machine.rules.name, "game": rules.name}
            raise exceptions.ValidationError({"machine": [reason % names]})
        return machine


class HandAdviceView(PlayerView):
    @extend_schema(
        summary="Every choice for a hand's deal, best first",
        parameters=[ReasonsQuery],
        responses=AdviceSerializer,
    )
    def get(self, request: Request, hand_id: UUID) -> Response:
        query = ReasonsQuery().run_validation(request.query_params)
        hand = get_object_or_404(self.player.hands.select_related("pay_table"), pk=hand_id)
        if hand.is_open:
            check_the_coach_is_on(self.player.pk, hand.game)
        return Response(advice.on_hand(hand, query["reasons"]))


class OddsView(PlayerView):
    permission_classes = [AllowAny]

    @extend_schema(summary="The live pay table's odds with best play", responses=OddsSerializer)
    def get(self, request: Request, rules: Rules[Any, Any]) -> Response:
        pay_table = Game.live_table(rules.slug)
        columns = pricing.prices(pay_table)
        return Response(OddsSerializer({"pay_table_id": pay_table.id, "columns": columns}).data)


class CardsAdviceView(StudyView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="Advice on any cards", parameters=[CardsQuery], responses=AdviceSerializer
    )
    def get(self, request: Request, rules: Rules[Any, Any]) -> Response:
        query, game = CardsQuery().run_validation(request.query_params), rules.slug
        if request.user.is_authenticated:
            check_the_coach_is_on(self.player.pk, game)
        try:
            cards = rules.read_typed(query["cards"])
        except ValueError as error:
            raise exceptions.ValidationError({"cards": [translated(error)]}) from None
        machine = self.machine_in(query, rules)
        table, coins = table_to_study(game, machine), query["coins"]
        return Response(advice.on_cards(game, cards, table, coins, query["reasons"], machine))


class PracticeView(StudyView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="A hand to practise on, with its advice",
        description="A hard hand, or one of your own mistakes: 404 if you have made none.",
        parameters=[PracticeQuery],
        responses=PracticeSerializer,
    )
    def get(self, request: Request, rules: Rules[Any, Any]) -> Response:
        query, game = PracticeQuery().run_validation(request.query_params), rules.slug
        machine = self.machine_in(query, rules)
        if query["kind"] == practice.HARD:
            table, coins = table_to_study(game, machine), rules.columns[-1]
            cards = practice.hard_hand(game, table, coins)
            found = advice.on_cards(game, cards, table, coins, query["reasons"], machine)
            return Response(found | {"coins": coins, "hand_id": None})

        if not request.user.is_authenticated:
            raise exceptions.NotAuthenticated
        if not (hand := practice.past_mistake(self.player.pk, game, query["turn"])):
            raise Http404
        cards, table = hand.visible_cards, machine.table if machine else hand.pay_table.read()
        found = advice.on_cards(game, cards, table, hand.units, query["reasons"], machine)
        return Response(found | {"coins": hand.units, "hand_id": hand.id})


class SittingAccuracyView(PlayerView):
    @extend_schema(summary="How well you have played in this sitting", responses=AccuracySerializer)
    def get(self, request: Request) -> Response:
        decided = []
        if sitting := self.player.wallet.sitting():
            unsaved, _ = grading.unsaved_grades(self.player.pk)
            decided = mistake_kinds.latest_decisions(self.player.pk, unsaved, sitting.began_at)
        result = mistake_kinds.result_of(decided)
        return Response({"decisions": result.hands, "mistakes": result.mistakes})


class QuizView(StudyView):
    @extend_schema(
        summary="Begin a drill or a test, or go on with it",
        parameters=[MachineQuery],
        request=QuizChoice,
        responses=QuizSerializer,
    )
    def post(self, request: Request, rules: Rules[Any, Any]) -> Response:
        wanted = QuizChoice().run_validation(request.data)
        machine = self.machine_in(MachineQuery().run_validation(request.query_params), rules)
        if wanted["kind"] == QuizKind.TEST:
            return Response(quiz_as_json(services.open_test(self.player, rules.slug, machine)))
        try:
            quiz = services.open_drill(self.player, rules.slug, wanted["topic"], machine)
        except ValueError as error:
            raise exceptions.ValidationError({"topic": [str(error)]}) from None
        return Response(quiz_as_json(quiz))


class DailyView(PlayerView):
    @extend_schema(
        summary="Your one try at today's challenge", request=None, responses=QuizSerializer
    )
    def post(self, request: Request) -> Response:
        self.check_empty_body()
        return Response(quiz_as_json(services.open_daily_challenge(self.player)))


class AnswerView(PlayerView):
    @extend_schema(summary="Answer a quiz's question", request=Answer, responses=Marked)
    def post(self, request: Request, quiz_id: int) -> Response:
        quiz = get_object_or_404(self.player.quizzes.select_related("machine"), pk=quiz_id)
        given = Answer().run_validation(request.data)
        asked = quiz.questions.filter(number__lte=quiz.tried + 1)
        question = get_object_or_404(asked, number=given["number"])
        rules, solver = GAMES[quiz.game], solver_for(quiz.game)
        spelled = {
            each: next(iter(solver.decision_as_json(each).values())) for each in rules.decisions
        }
        typed = sorted(sent, key=str) if isinstance(sent := given["decision"], list) else sent
        # Comparing the spellings keeps `true` and `1.0` from passing for the place 1.
        decision = next((each for each, its in spelled.items() if repr(its) == repr(typed)), None)
        if decision is None:
            reason = _("%(game)s has no such decision.") % {"game": rules.name}
            raise exceptions.ValidationError({"decision": [reason]})
        explained = services.answer_question(quiz, question, decision)
        scored = spelled[rules.read_decision(question.decision)]
        other = difference_drills.play_on_the_other(quiz, read_cards(question.cards))
        marked = {"decision": scored, "advice": explained, "other_machine": other}
        return Response(marked | {"quiz": quiz_as_json(quiz)})
