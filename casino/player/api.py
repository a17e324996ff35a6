from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Wallet
from casino.player.refill import refill
from games.web.api.base import PlayerView


class MeSerializer(serializers.Serializer[Wallet]):
    username = serializers.CharField(source="player.username")
    balance_cents = serializers.IntegerField()


class MeView(PlayerView):
    @extend_schema(summary="Your name and balance", responses=MeSerializer)
    def get(self, request: Request) -> Response:
        return Response(MeSerializer(self.player.wallet).data)


class RefillView(PlayerView):
    @extend_schema(summary="Refill to $1,000", request=None, responses=MeSerializer)
    def post(self, request: Request) -> Response:
        self.check_empty_body()
        return Response(MeSerializer(refill(self.player.pk)).data)
