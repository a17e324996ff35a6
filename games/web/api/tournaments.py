"""A tournament over HTTP: entering it, leaving it, and what its board shows."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.player_api import PlayerView
from casino.common.api_fields import Time
from casino.common.cache_headers import SHARED_FOR_A_SECOND
from games.tournaments import board, entering
from games.tournaments.models import Stage
from games.web.tournament_state import SKILL_SHOWN, find, tournament_as_json


class StandingSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(help_text="In order of entering, from 1.")
    name = serializers.CharField(
        help_text="The display name, or else “Player N”. One that looks like another ends in “(N)”."
    )
    place = serializers.IntegerField()
    hands = serializers.IntegerField(help_text="Played to their end, in time.")
    hands_left = serializers.IntegerField(help_text="Still to be dealt.")
    score_cents = serializers.IntegerField(help_text="Side bets do not count.")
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
    payout_cents = serializers.IntegerField(help_text="On every line. Side bets do not count.")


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
    last_number = serializers.IntegerField(help_text="Of the latest entry that this answer knows.")
    standings = StandingSerializer(many=True)
    left = serializers.ListField(
        child=serializers.IntegerField(), help_text="The `number` of each entrant who has left."
    )
    skill = SkillSerializer(many=True, help_text=f"The first {SKILL_SHOWN}.")
    big_hands = BigHandSerializer(many=True)


class EnteredSerializer(TournamentSerializer):
    your_number = serializers.IntegerField(help_text="Your `number` in the standings.")


class OwnEntrySerializer(serializers.Serializer[Any]):
    your_number = serializers.IntegerField(allow_null=True, help_text="Null unless you are in.")
    warning = serializers.CharField(
        allow_blank=True, help_text="Until you enter: that your money may not cover the hands."
    )


class TournamentView(PlayerView):
    """Every phone in a room keeps asking, so this reads no session and is the same for all."""

    authentication_classes, throttle_classes = (), ()
    permission_classes = [AllowAny]

    @extend_schema(summary="A tournament and its standings", responses=TournamentSerializer)
    def get(self, request: Request, code: str) -> Response:
        shown = board.of(tournament := find(code), most_seconds_old=0.3)
        headers = {"Cache-Control": SHARED_FOR_A_SECOND} if shown.is_large else {}
        return Response(tournament_as_json(tournament, shown), headers=headers)


class EntriesView(PlayerView):
    @extend_schema(summary="Your entry in a tournament", responses=OwnEntrySerializer)
    def get(self, request: Request, code: str) -> Response:
        tournament = find(code)
        if entry := tournament.entries.filter(player=self.player, removed_for="").first():
            return Response({"your_number": entry.number, "warning": ""})
        warning = entering.warning(tournament, self.player.wallet)
        return Response({"your_number": None, "warning": warning})

    @extend_schema(summary="Enter a tournament", request=None, responses=EnteredSerializer)
    def post(self, request: Request, code: str) -> Response:
        self.check_empty_body()
        entry = entering.enter(tournament := find(code), self.player.pk)
        state = tournament_as_json(tournament, board.of(tournament, most_seconds_old=0))
        return Response(state | {"your_number": entry.number})


class LeaveView(PlayerView):
    @extend_schema(
        summary="Leave a tournament for good",
        description="You keep your score, and no later hand counts. Leaving again changes nothing.",
        request=None,
        responses=TournamentSerializer,
    )
    def post(self, request: Request, code: str) -> Response:
        self.check_empty_body()
        entering.leave(tournament := find(code), self.player.pk)
        return Response(tournament_as_json(tournament, board.of(tournament, most_seconds_old=0)))
