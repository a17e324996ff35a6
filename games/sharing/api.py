"""The coach's advice on a hand that its player has shared."""

from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import PlayerView
from games.coach import advice
from games.coach.serializers import AdviceSerializer
from games.sharing.views import shared_hand


class SharedAdviceView(PlayerView):
    permission_classes = [AllowAny]

    @extend_schema(summary="Advice on a shared hand's deal", responses=AdviceSerializer)
    def get(self, request: Request, token: str) -> Response:
        hand = shared_hand(token)
        return Response(advice.on_hand(hand, with_reasons=True))
