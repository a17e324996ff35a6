"""What the API for a player's own account takes and gives."""

from typing import Any

from rest_framework import serializers

from accounts.models import Wallet
from accounts.services import limits, time_outs
from accounts.services.refill import reason_not_due
from core.api import Integer, Time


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
