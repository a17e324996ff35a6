"""What the coach's API takes and gives."""

from typing import Any

from drf_spectacular.utils import PolymorphicProxySerializer
from rest_framework import serializers

from core.api import CardList, Integer, Text
from games.coach import practice, services
from games.coach.models import Question, Quiz, QuizKind
from games.engine.catalogue import HIGHEST_COLUMN
from games.kinds.caribbean_stud import Decision
from games.kinds.draw_poker import Draw
from games.payouts import pricing


class ChoiceSerializer(serializers.Serializer[Any]):
    ev = serializers.CharField(
        help_text="A fraction: the expected prize per coin, or in Stud the net gain in antes."
    )
    ways = serializers.IntegerField(help_text="How many equally likely ways the hand can end.")
    counts = serializers.DictField(
        child=serializers.IntegerField(), help_text="Of those, by category or outcome."
    )


class DrawChoice(ChoiceSerializer, Draw):
    """A hold, on a machine."""


class DecisionChoice(ChoiceSerializer, Decision):
    """A bet or a fold, in Caribbean Stud."""


class CardStepSerializer(serializers.Serializer[Any]):
    step = serializers.IntegerField(help_text="Counted from 1.")
    text = serializers.CharField()
    url = serializers.CharField()
    choice = serializers.IntegerField(help_text="Which of the `choices` the step makes, from 0.")
    is_exception = serializers.BooleanField(help_text="Whether best play differs from the step.")
    why = serializers.CharField(allow_blank=True, help_text="The discard that makes it differ.")
    short_step = serializers.IntegerField(allow_null=True, help_text="If there is a short card.")
    short_choice = serializers.IntegerField(help_text="Which of the `choices` that card makes.")


class ReasonsSerializer(serializers.Serializer[Any]):
    names = serializers.ListField(child=serializers.CharField(), help_text="One for each choice.")
    card = CardStepSerializer(allow_null=True, help_text="The full card's step, once it is made.")


class AdviceSerializer(serializers.Serializer[Any]):
    cards = serializers.ListField(child=serializers.CharField(), help_text="Any up card is last.")
    category = serializers.CharField()
    choices = PolymorphicProxySerializer(
        "AnyChoice",
        [DrawChoice, DecisionChoice],
        resource_type_field_name=None,
        many=True,
    )
    reasons = ReasonsSerializer(required=False)


class PracticeSerializer(AdviceSerializer):
    coins = serializers.IntegerField()
    hand_id = serializers.UUIDField(allow_null=True, help_text="Of a past mistake.")


class PriceSerializer(serializers.Serializer[pricing.Price]):
    coins = serializers.IntegerField()
    figure = serializers.CharField(help_text="`return`, or `house_edge` per ante.")
    value = serializers.CharField(help_text="A fraction.")
    percent = serializers.CharField()
    rounded_percent = serializers.CharField(help_text="As the games show it.")
    variance = serializers.FloatField()


class OddsSerializer(serializers.Serializer[Any]):
    pay_table_id = serializers.IntegerField()
    columns = PriceSerializer(many=True)


class ReasonsQuery(serializers.Serializer[Any]):
    reasons = serializers.BooleanField(default=False, help_text="Add `reasons` to the advice.")


class MachineQuery(serializers.Serializer[Any]):
    machine = serializers.IntegerField(
        required=False, help_text="One of your machines, whose table is then used."
    )


class CardsQuery(ReasonsQuery, MachineQuery):
    cards = serializers.CharField(help_text="As people type them: `10h, a♠, joker …`")
    coins = serializers.IntegerField(min_value=1, max_value=HIGHEST_COLUMN, default=HIGHEST_COLUMN)


class PracticeQuery(ReasonsQuery, MachineQuery):
    kind = serializers.ChoiceField([practice.HARD, practice.MISTAKES], default=practice.HARD)
    turn = serializers.IntegerField(min_value=0, default=0, help_text="Which of your mistakes.")


class AccuracySerializer(serializers.Serializer[Any]):
    decisions = serializers.IntegerField()
    mistakes = serializers.IntegerField()


class QuestionSerializer(serializers.Serializer[Question]):
    number = serializers.IntegerField()
    cards = CardList(help_text="Any up card is last.")
    coins = serializers.IntegerField()
    hand_id = serializers.UUIDField(allow_null=True, help_text="Of a past mistake.")
    is_a_comeback = serializers.BooleanField(source="comeback", help_text="It was missed before.")
    has_an_earlier_table = serializers.BooleanField(
        help_text="It is scored by the prizes of its hand or its test, which have changed since."
    )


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
    topic = Text("[-.a-z0-9]{1,120}", "A topic is as in a drill's address.", default=practice.HARD)


class Answer(serializers.Serializer[Any]):
    number = Integer(help_text="Of the question.")
    decision = serializers.JSONField(help_text='The places held, such as `[0, 4]`; or `"bet"`.')


class OtherMachine(Draw):
    name = serializers.CharField()


class Marked(serializers.Serializer[Any]):
    decision = serializers.JSONField(help_text="The first answer given, which is the one scored.")
    advice = AdviceSerializer()
    other_machine = OtherMachine(
        allow_null=True, help_text="Its best play, in a comparison's drill."
    )
    quiz = QuizSerializer()


def quiz_as_json(quiz: Quiz) -> dict[str, Any]:
    length = services.QUIZ_LENGTHS.get(quiz.kind)
    answered = quiz.questions.filter(number__lte=quiz.tried if length else 0).order_by("number")
    is_a_finished_test = quiz.kind == QuizKind.TEST and quiz.tried == length
    state = {name: getattr(quiz, name) for name in ("id", "topic", "tried", "right")} | {
        "length": length,
        "question": services.next_question(quiz),
        "marks": answered.values_list("is_right", flat=True),
        "result": services.result_of_test(quiz) if is_a_finished_test else None,
    }
    return QuizSerializer(state).data
