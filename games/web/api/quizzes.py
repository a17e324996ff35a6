"""Drills, tests and the daily challenge over HTTP. No answer is sent before the player's own."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.player_api import PlayerView
from casino.common.api_fields import CardList, Integer, Text
from games.coach import quizzes, topics
from games.coach.models import Question, Quiz, QuizKind
from games.engine import GAMES, Rules
from games.lazy_solver import solver_for
from games.web.api.coaching import AdviceSerializer


class QuestionSerializer(serializers.Serializer[Question]):
    number = serializers.IntegerField()
    cards = CardList(help_text="Any up card is last.")
    coins = serializers.IntegerField()
    hand_id = serializers.UUIDField(allow_null=True, help_text="Of a past mistake.")
    is_a_comeback = serializers.BooleanField(source="comeback", help_text="It was missed before.")


class TestResult(serializers.Serializer[Any]):
    figure = serializers.CharField(help_text="Return, or House edge.")
    own = serializers.FloatField(help_text="As your answers estimate it.")
    best = serializers.FloatField()


class QuizSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    topic = serializers.CharField()
    tried = serializers.IntegerField()
    right = serializers.IntegerField()
    length = serializers.IntegerField(allow_null=True, help_text="A drill has none.")
    question = QuestionSerializer(allow_null=True)
    marks = serializers.ListField(
        child=serializers.BooleanField(), help_text="Whether each answer was right. Not in a drill."
    )
    result = TestResult(allow_null=True, help_text="Of a finished test.")


class QuizChoice(serializers.Serializer[Any]):
    kind = serializers.ChoiceField([QuizKind.DRILL.value, QuizKind.TEST.value])
    topic = Text("[-.a-z0-9]{1,120}", "A topic is as in a drill's address.", default=topics.HARD)


class Answer(serializers.Serializer[Any]):
    number = Integer(help_text="Of the question.")
    decision = serializers.JSONField(help_text='The places held, such as `[0, 4]`; or `"bet"`.')


class Marked(serializers.Serializer[Any]):
    decision = serializers.JSONField(help_text="The first answer given, which is the one scored.")
    advice = AdviceSerializer()
    quiz = QuizSerializer()


def quiz_as_json(quiz: Quiz) -> dict[str, Any]:
    length = quizzes.LENGTHS.get(quiz.kind)
    answered = quiz.questions.filter(number__lte=quiz.tried if length else 0).order_by("number")
    is_a_finished_test = quiz.kind == QuizKind.TEST and quiz.tried == length
    figures = quizzes.figures_of_a_test(quiz) if is_a_finished_test else None
    state = {name: getattr(quiz, name) for name in ("id", "topic", "tried", "right")} | {
        "length": length,
        "question": quizzes.next_question(quiz),
        "marks": answered.values_list("is_right", flat=True),
        "result": figures and dict(zip(("figure", "own", "best"), figures, strict=True)),
    }
    return QuizSerializer(state).data


class QuizView(PlayerView):
    @extend_schema(
        summary="Begin a drill or a test, or go on with it",
        request=QuizChoice,
        responses=QuizSerializer,
    )
    def post(self, request: Request, rules: Rules[Any, Any]) -> Response:
        wanted = QuizChoice().run_validation(request.data)
        if wanted["kind"] == QuizKind.TEST:
            return Response(quiz_as_json(quizzes.test(self.player, rules.slug)))
        try:
            quiz = quizzes.drill(self.player, rules.slug, wanted["topic"])
        except ValueError as error:
            raise exceptions.ValidationError({"topic": [str(error)]}) from None
        return Response(quiz_as_json(quiz))


class DailyView(PlayerView):
    @extend_schema(
        summary="Your one try at today's challenge", request=None, responses=QuizSerializer
    )
    def post(self, request: Request) -> Response:
        self.check_empty_body()
        return Response(quiz_as_json(quizzes.todays_challenge(self.player)))


class AnswerView(PlayerView):
    @extend_schema(summary="Answer a quiz's question", request=Answer, responses=Marked)
    def post(self, request: Request, quiz_id: int) -> Response:
        quiz, given = (
            get_object_or_404(self.player.quizzes, pk=quiz_id),
            Answer().run_validation(request.data),
        )
        asked = quiz.questions.filter(number__lte=quiz.tried + 1)
        question = get_object_or_404(asked, number=given["number"])
        rules, solver = GAMES[quiz.game], solver_for(quiz.game)
        spelled = {
            each: next(iter(solver.decision_as_json(each).values())) for each in rules.decisions
        }
        typed = sorted(sent, key=str) if isinstance(sent := given["decision"], list) else sent
        decision = next((each for each, its in spelled.items() if repr(its) == repr(typed)), None)
        if decision is None:
            reason = _("%(game)s has no such decision.") % {"game": rules.name}
            raise exceptions.ValidationError({"decision": [reason]})
        advice = quizzes.answer(quiz, question, decision)
        scored = spelled[rules.read_decision(question.decision)]
        return Response({"decision": scored, "advice": advice, "quiz": quiz_as_json(quiz)})
