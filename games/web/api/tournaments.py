"""A tournament over HTTP: entering it, and what its board shows."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.player_api import PlayerView
from casino.common.api_fields import Time
from games.tournaments import entering
from games.tournaments.models import Stage
from games.web.tournament_state import SKILL_SHOWN, find, tournament_as_json


class StandingSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(help_text="The display name, or else “Player N”.")
    place = serializers.IntegerField()
    hands = serializers.IntegerField(help_text="Played to their end, in time.")
    score_cents = serializers.IntegerField()
    prize_cents = serializers.IntegerField(help_text="Paid once the standings are final.")


class SkillSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    place = serializers.IntegerField(allow_null=True, help_text="Null until their last hand.")
    hands = serializers.IntegerField()
    cost_microcents = serializers.IntegerField(help_text="The expectation that they gave up.")


class BigHandSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    title = serializers.CharField()
    cards = serializers.ListField(child=serializers.CharField())
    payout_cents = serializers.IntegerField()


class OwnStandingSerializer(StandingSerializer):
    hands_left = serializers.IntegerField(help_text="Still to be dealt.")


class TournamentSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    game = serializers.CharField()
    bet = serializers.DictField(
        child=serializers.IntegerField(), help_text="The fields to send with each deal."
    )
    hands = serializers.IntegerField()
    stage = serializers.ChoiceField([each.value for each in Stage])
    now = Time()
    starts_at = Time(allow_null=True)
    ends_at = Time(allow_null=True)
    prizes_cents = serializers.ListField(child=serializers.IntegerField())
    standings = StandingSerializer(many=True)
    skill = SkillSerializer(many=True, help_text=f"The first {SKILL_SHOWN}.")
    big_hands = BigHandSerializer(many=True)
    you = OwnStandingSerializer(allow_null=True, help_text="Null unless you are an entrant.")
    warning = serializers.CharField(
        allow_blank=True, help_text="Before you enter: that your money may not cover the hands."
    )


class TournamentView(PlayerView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="A tournament and its standings, at most a second old",
        responses=TournamentSerializer,
    )
    def get(self, request: Request, code: str) -> Response:
        return Response(tournament_as_json(find(code), request.user))


class EntriesView(PlayerView):
    @extend_schema(summary="Enter a tournament", request=None, responses=TournamentSerializer)
    def post(self, request: Request, code: str) -> Response:
        self.check_empty_body()
        entering.enter(find(code), self.player.pk)
        return Response(tournament_as_json(find(code), self.player))
