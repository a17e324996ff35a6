"""The API for a player's own account: balance, refill, loss limit and time-out."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import PlayerView
from accounts.models import Wallet
from accounts.services import limits, time_outs
from accounts.services.refill import reason_not_due, refill
from core.api import Integer, Time

_BY_SESSION: Any = [{"cookieAuth": []}]


class NextLimit(serializers.Serializer[Wallet]):
    amount_cents = serializers.IntegerField(source="next_limit_cents", allow_null=True)
    starts_at = Time(source="next_limit_at")


class MeSerializer(serializers.Serializer[Wallet]):
    username = serializers.CharField(source="player.username")
    display_name = serializers.CharField(source="player.display_name", help_text="May be empty.")
    is_guest = serializers.BooleanField(source="player.is_guest")
    balance_cents = serializers.IntegerField()
    loss_limit_cents = serializers.IntegerField(source="limit_cents", allow_null=True)
    next_loss_limit = NextLimit(source="*", allow_null=True, help_text="A looser one, to come.")
    lost_today_cents = serializers.IntegerField(source="lost_cents", help_text="Negative if ahead.")
    timed_out_until = Time(allow_null=True)
    refill_refusal = serializers.SerializerMethodField(help_text="Null if a refill is due.")

    def get_refill_refusal(self, wallet: Wallet) -> str | None:
        return reason_not_due(wallet)

    def to_representation(self, wallet: Wallet) -> dict[str, Any]:
        is_over = {
            "next_loss_limit": not wallet.is_loosening,
            "timed_out_until": not wallet.is_timed_out,
        }
        return super().to_representation(wallet) | {name: None for name in is_over if is_over[name]}


class LossLimit(serializers.Serializer[Any]):
    amount_cents = Integer(min_value=1, max_value=limits.MAX_LIMIT_CENTS, allow_null=True)


class TimeOut(serializers.Serializer[Any]):
    days = Integer(min_value=1, max_value=time_outs.MAX_DAYS)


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
