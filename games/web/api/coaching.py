"""The solver over HTTP: odds, advice and hands to practise on."""

from typing import Any
from uuid import UUID

from django.http import Http404
from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema
from rest_framework import exceptions, serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.player_api import PlayerView
from games.coach import advice, grading, mistake_kinds, practice
from games.engine import Rules
from games.engine.catalogue import HIGHEST_COLUMN
from games.models import Game, Hand
from games.payouts import pricing
from games.tournaments.counting import check_the_coach_is_on
from games.web.kinds.caribbean_stud import Decision
from games.web.kinds.draw_poker import Draw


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


_REASONS = ReasonsQuery()


class CardsQuery(ReasonsQuery):
    cards = serializers.CharField(help_text="As people type them: `10h, a♠, joker …`")
    coins = serializers.IntegerField(min_value=1, max_value=HIGHEST_COLUMN, default=HIGHEST_COLUMN)


class PracticeQuery(ReasonsQuery):
    kind = serializers.ChoiceField(["hard", "mistakes"], default="hard")
    turn = serializers.IntegerField(min_value=0, default=0, help_text="Which of your mistakes.")


class HandAdviceView(PlayerView):
    @extend_schema(
        summary="Every choice for a hand's deal, best first",
        parameters=[ReasonsQuery],
        responses=AdviceSerializer,
    )
    def get(self, request: Request, hand_id: UUID) -> Response:
        query = _REASONS.run_validation(request.query_params)
        try:
            return Response(
                advice.on_hand(self.player.pk, hand_id, query["reasons"], check_the_coach_is_on)
            )
        except Hand.DoesNotExist:
            raise Http404 from None


class OddsView(PlayerView):
    permission_classes = [AllowAny]

    @extend_schema(summary="The live pay table's odds with best play", responses=OddsSerializer)
    def get(self, request: Request, rules: Rules[Any, Any]) -> Response:
        pay_table = Game.live_table(rules.slug)
        columns = pricing.prices(pay_table)
        return Response(OddsSerializer({"pay_table_id": pay_table.id, "columns": columns}).data)


class CardsAdviceView(PlayerView):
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
            raise exceptions.ValidationError({"cards": [str(error)]}) from None
        return Response(
            advice.on_cards(
                game, cards, Game.live_table(game).read(), query["coins"], query["reasons"]
            )
        )


class PracticeView(PlayerView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="A hand to practise on, with its advice",
        description="A hard hand, or one of your own mistakes: 404 if you have made none.",
        parameters=[PracticeQuery],
        responses=PracticeSerializer,
    )
    def get(self, request: Request, rules: Rules[Any, Any]) -> Response:
        query, game = PracticeQuery().run_validation(request.query_params), rules.slug
        if query["kind"] == "hard":
            table, coins = Game.live_table(game).read(), rules.columns[-1]
            found = advice.on_cards(
                game, practice.hard_hand(game, table, coins), table, coins, query["reasons"]
            )
            return Response(found | {"coins": coins, "hand_id": None})

        if not request.user.is_authenticated:
            raise exceptions.NotAuthenticated
        if not (hand := practice.past_mistake(self.player.pk, game, query["turn"])):
            raise Http404
        found = advice.on_hand(self.player.pk, hand.id, query["reasons"])
        return Response(found | {"coins": hand.units, "hand_id": hand.id})


class AccuracySerializer(serializers.Serializer[Any]):
    decisions = serializers.IntegerField()
    mistakes = serializers.IntegerField()


class SittingAccuracyView(PlayerView):
    @extend_schema(summary="How well you have played in this sitting", responses=AccuracySerializer)
    def get(self, request: Request) -> Response:
        decided = []
        if sitting := self.player.wallet.sitting():
            unsaved, _ = grading.unsaved_grades(self.player.pk)
            decided = mistake_kinds.latest_decisions(self.player.pk, unsaved, sitting.began_at)
        result = mistake_kinds.result_of(decided)
        return Response({"decisions": result.hands, "mistakes": result.mistakes})
