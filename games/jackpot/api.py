"""The jackpot's meter, which anyone may read, and a winner's agreement to be named."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django import forms
from django.conf import settings
from django.contrib import auth
from django.shortcuts import get_object_or_404
from django.utils import timezone, translation
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import club
from accounts.access import PlayerView
from accounts.forms.account import DisplayNameField
from accounts.models import Branding
from games import face_down
from games.jackpot import services
from games.jackpot.models import Meter, MeterRow
from games.jackpot.selectors import JackpotOffer
from games.kinds.caribbean_stud import SideBetTerms

NEWS_FOR = timedelta(minutes=10)


class JackpotWin(serializers.Serializer[MeterRow]):
    number = serializers.IntegerField()
    category = serializers.CharField()
    payout_cents = serializers.IntegerField()
    name = serializers.SerializerMethodField(help_text="Null unless the winner agreed to be named.")

    def get_name(self, row: MeterRow) -> str | None:
        if row.player and hasattr(row, "named") and not row.player.wallet.is_suspended:
            return row.player.display_name or None
        return None


class Jackpot(serializers.Serializer[Any]):
    meter_cents = serializers.IntegerField()
    is_open = serializers.BooleanField()
    exact_return = serializers.CharField(help_text="Of a side bet at this meter, as a fraction.")
    percent = serializers.CharField()
    break_even_cents = serializers.IntegerField()
    terms = SideBetTerms()
    last_win = JackpotWin(allow_null=True, help_text="A prize from the meter, for ten minutes.")


class JackpotView(PlayerView):
    """Open tables ask every few seconds, so this reads no session and counts against no limit."""

    authentication_classes, throttle_classes = (), ()
    permission_classes = [AllowAny]

    @extend_schema(summary="The jackpot of Caribbean Stud", responses=Jackpot)
    def get(self, request: Request) -> Response:
        meter = Meter.objects.get()
        offer, win = (
            JackpotOffer.of(meter),
            face_down.other_side_bets().filter(taken_cents__gt=0).last(),
        )
        is_news = win and abs(timezone.now() - win.made_at) < NEWS_FOR
        figures = ("meter_cents", "is_open", "exact_return", "percent", "break_even_cents")
        with translation.override(settings.LANGUAGE_CODE):  # programs read `percent` as a number
            answer = {name: getattr(offer, name) for name in figures}
        answer |= {"terms": meter, "last_win": win if is_news else None}
        shown = Jackpot(answer).data
        if is_news and shown["last_win"]["name"] and not _may_hear_a_name(request):
            shown["last_win"]["name"] = None
        return Response(shown)


def _may_hear_a_name(request: Request) -> bool:
    """On a private site only members may. This is the one case that reads the session."""
    site = Branding.current()
    return not site.is_private or club.is_open_to(auth.get_user(request), site)


class WinnersName(serializers.Serializer[Any]):
    name = serializers.CharField(help_text="It becomes your display name.")

    def validate_name(self, name: str) -> str:
        try:
            return str(DisplayNameField(required=True).clean(name))
        except forms.ValidationError as error:
            raise exceptions.ValidationError(error.messages) from None


class NameTheWinnerView(PlayerView):
    @extend_schema(
        summary="Caribbean Stud: let the table know that this hand's jackpot is yours",
        request=WinnersName,
        responses=JackpotWin,
    )
    def post(self, request: Request, hand_id: UUID) -> Response:
        row = get_object_or_404(self.player.side_bets, hand=hand_id, taken_cents__gt=0)
        name = WinnersName().run_validation(request.data)["name"]
        services.name_the_winner(row, name)
        return Response(JackpotWin(MeterRow.objects.get(pk=row.pk)).data)
