"""The list of games."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.player_api import PlayerView
from games.models import Game


class GameSerializer(serializers.Serializer[Game]):
    game = serializers.CharField(source="slug")
    name = serializers.CharField(source="rules.name")
    is_open = serializers.BooleanField()


class GameListView(PlayerView):
    permission_classes = [AllowAny]

    @extend_schema(summary="Every game, in the lobby's order", responses=GameSerializer(many=True))
    def get(self, request: Request) -> Response:
        return Response([GameSerializer(game).data for game in Game.in_order()])
