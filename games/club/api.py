"""A player's trophies in one game, by which its page knows a first."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import PlayerView
from accounts.refusals import TimedOut
from games.club import trophies
from games.engine import Rules


class TrophiesSerializer(serializers.Serializer[Any]):
    firsts = serializers.DictField(
        child=serializers.UUIDField(allow_null=True),
        help_text="For each row of the pay table, your first hand that made it, or null.",
    )
    is_up_to_date = serializers.BooleanField(help_text="False while old hands are being read.")


class TrophiesView(PlayerView):
    @extend_schema(summary="Your first of each hand in a game", responses=TrophiesSerializer)
    def get(self, request: Request, rules: Rules[Any, Any]) -> Response:
        wallet = self.player.wallet
        if wallet.timed_out_until and wallet.is_timed_out:
            raise TimedOut(wallet.timed_out_until)
        cases, is_up_to_date = trophies.cases_of(self.player.pk, with_marks=False)
        firsts = {row.value: cases[rules.slug].firsts.get(row) for row in rules.paid_rows}
        return Response({"firsts": firsts, "is_up_to_date": is_up_to_date})
