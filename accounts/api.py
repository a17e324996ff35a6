"""The API for a player's own account: balance, refill, loss limit and time-out."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import PlayerView
from accounts.serializers import LossLimit, MeSerializer, TimeOut
from accounts.services import limits, time_outs
from accounts.services.refill import refill


class MeView(PlayerView):
    @extend_schema(summary="Your name, balance and limits", responses=MeSerializer)
    def get(self, request: Request) -> Response:
        return Response(MeSerializer(self.player.wallet).data)


class RefillView(PlayerView):
    @extend_schema(summary="Refill your play money", request=None, responses=MeSerializer)
    def post(self, request: Request) -> Response:
        self.check_empty_body()
        return Response(MeSerializer(refill(self.player.pk)).data)


class AccountView(PlayerView):
    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        if request.auth:
            raise exceptions.AuthenticationFailed(_("A token cannot change the account. Sign in."))


_BY_SESSION: Any = [{"cookieAuth": []}]


class LossLimitView(AccountView):
    @extend_schema(
        summary="Limit your net loss in a gaming day",
        description="A tighter limit holds at once. A looser one, or null, after 24 hours.",
        request=LossLimit,
        responses=MeSerializer,
        auth=_BY_SESSION,
    )
    def post(self, request: Request) -> Response:
        cents = LossLimit().run_validation(request.data)["amount_cents"]
        return Response(MeSerializer(limits.set_loss_limit(self.player.pk, cents)).data)


class TimeOutView(AccountView):
    @extend_schema(
        summary="Take a time-out",
        description="It starts at once, and nothing shortens it.",
        request=TimeOut,
        responses=MeSerializer,
        auth=_BY_SESSION,
    )
    def post(self, request: Request) -> Response:
        days = TimeOut().run_validation(request.data)["days"]
        return Response(MeSerializer(time_outs.begin(self.player.pk, days)).data)
