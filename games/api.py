"""The games' API: seats, bets and decisions, and reading and exporting a player's hands."""

from itertools import chain
from typing import Any
from uuid import UUID

from django.http import Http404, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import (
    OpenApiParameter,
    PolymorphicProxySerializer,
    extend_schema,
    extend_schema_view,
)
from rest_framework import exceptions, serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import PlayerView
from accounts.models import Wallet
from core.api import write_time
from core.downloads import CSV, csv_lines, download, json_list
from games import bet_checks, play
from games.engine import GAMES, SHUFFLE_VERSION, Rules
from games.engine.caribbean_stud import Action
from games.engine.draw_poker import Hold
from games.filters import HandFilter, page_of_hands
from games.kinds import ended_hands, hand_as_json, own_hands_as_json, web_game
from games.kinds.caribbean_stud import (
    CaribbeanStudBet,
    CaribbeanStudHand,
    CaribbeanStudPayTable,
    CaribbeanStudWager,
)
from games.kinds.draw_poker import (
    Draw,
    DrawPokerBet,
    DrawPokerHand,
    DrawPokerPayTable,
    DrawPokerWager,
)
from games.models import Game, State
from games.selectors import hands_of
from games.serializers import ReceiptSerializer, SeatSerializer, sitting_as_json
from games.tables.services import rounds
from games.tournaments.serializers import entries_as_json
from games.verify.export_columns import COLUMNS, write_rows

BET_AGAIN = "The same bet again moves no money, and answers 200 with its hand."
DECIDE_AGAIN = "The same decision again moves no money, and gives the same result."


class GameSerializer(serializers.Serializer[Game]):
    game = serializers.CharField(source="slug")
    name = serializers.CharField(source="rules.name")
    is_open = serializers.BooleanField()


class GameListView(PlayerView):
    permission_classes = [AllowAny]

    @extend_schema(summary="Every game, in the lobby's order", responses=GameSerializer(many=True))
    def get(self, request: Request) -> Response:
        return Response([GameSerializer(game).data for game in Game.in_order()])


class PlayView(PlayerView):
    """A request that a hand needs. The web server lets it pass all others."""

    is_play = True


class SeatView(PlayView):
    def get(self, request: Request, rules: Rules[Any, Any]) -> Response:
        # The entries are read first, so that the balance has any prize that they tell of.
        entries = entries_as_json(self.player.pk, rules.slug)
        seat, unfinished, wallet = play.read_seat(self.player.pk, rules)
        kind, hand = web_game(rules), unfinished.get(rules.slug)
        return Response(
            {
                "username": self.player.username,
                "commitment": seat.commitment,
                "shuffle_version": SHUFFLE_VERSION,
                "reissued_at": seat.reissued_at and write_time(seat.reissued_at),
                "open_hand": hand and own_hands_as_json([hand])[0],
                "open_games": sorted(unfinished),
                "entries": entries,
                "last_bet": kind.wager.to_representation(seat.last_wager)
                if seat.last_units
                else None,
                "pay_table": kind.pay_table.to_representation(seat.game.pay_table),
                **_balance_as_json(wallet),
            }
        )


def read_bet(rules: Rules[Any, Any], body: dict[str, Any]) -> bet_checks.Bet:
    return bet_checks.Bet(
        commitment=body["commitment"].lower(),
        client_seed=body["client_seed"],
        wager=web_game(rules).read_wager(body),
        pay_table_id=body.get("pay_table_id"),
        shuffle_version=body.get("shuffle_version"),
        side_terms_version=body.get("side_terms_version"),
        spare_open_hands=bool(body.get("spare_open_hands")),
    )


class DealView(PlayView):
    def post(self, request: Request, rules: Rules[Any, Any]) -> Response:
        bet = read_bet(rules, web_game(rules).bet.run_validation(request.data))
        receipt = play.deal(self.player.pk, rules, bet)
        return _receipt_response(receipt, 200 if receipt.is_repeat else 201)


class DecideView(PlayView):
    """A move names only its hand, and the hand says which game it is of."""

    kind: str  # of the games that have this move
    decision: object  # of a move that has no body

    def read_decision(self, request: Request) -> object:
        return self.decision

    def post(self, request: Request, hand_id: UUID) -> Response:
        try:
            self.check_empty_body()
            decision = self.read_decision(request)
        except exceptions.ValidationError:
            # A move that this hand does not have is a 404, whatever its body.
            hand = hands_of(self.player.pk).filter(pk=hand_id).first()
            if hand is None or hand.rules.kind != self.kind:
                raise exceptions.NotFound from None
            raise
        try:
            return _receipt_response(play.decide(self.player.pk, hand_id, decision))
        except play.AtASharedTable:
            return _receipt_response(rounds.decide(self.player.pk, hand_id, decision))


def _balance_as_json(wallet: Wallet) -> dict[str, Any]:
    return {"balance_cents": wallet.balance_cents, "sitting": sitting_as_json(wallet)}


def _receipt_response(receipt: play.Receipt, status: int = 200) -> Response:
    extras = {**_balance_as_json(receipt.wallet), "next_commitment": receipt.next_commitment}
    if receipt.counts_in is None:
        (hand,) = own_hands_as_json([receipt.hand])
    else:
        hand = hand_as_json(receipt.hand) | {"counts_in": receipt.counts_in}
    return Response(hand | extras, status)


class DrawPokerSeat(SeatSerializer):
    open_hand = DrawPokerHand(allow_null=True)
    last_bet = DrawPokerWager(allow_null=True)
    pay_table = DrawPokerPayTable()


class DrawPokerReceipt(ReceiptSerializer, DrawPokerHand):
    """A hand, with the balance after it and the commitment to the next."""


@extend_schema_view(get=extend_schema(summary="Your seat at a machine", responses=DrawPokerSeat))
class MachineSeatView(SeatView):
    pass


@extend_schema_view(
    post=extend_schema(
        summary="Bet, and be dealt five cards",
        description=BET_AGAIN,
        request=DrawPokerBet,
        responses={201: DrawPokerReceipt, 200: DrawPokerReceipt},
    )
)
class MachineDealView(DealView):
    pass


@extend_schema_view(
    post=extend_schema(
        summary="Replace the cards not held",
        description=DECIDE_AGAIN,
        request=Draw,
        responses=DrawPokerReceipt,
    )
)
class DrawView(DecideView):
    kind = "draw-poker"
    body = Draw()

    def read_decision(self, request: Request) -> object:
        return Hold.of(*self.body.run_validation(request.data)["hold"])


class CaribbeanStudSeat(SeatSerializer):
    open_hand = CaribbeanStudHand(allow_null=True)
    last_bet = CaribbeanStudWager(allow_null=True)
    pay_table = CaribbeanStudPayTable()


class CaribbeanStudReceipt(ReceiptSerializer, CaribbeanStudHand):
    """A hand, with the balance after it and the commitment to the next."""


@extend_schema_view(
    get=extend_schema(summary="Your seat at Caribbean Stud", responses=CaribbeanStudSeat)
)
class StudSeatView(SeatView):
    pass


@extend_schema_view(
    post=extend_schema(
        summary="Ante, and be dealt a hand of Caribbean Stud",
        description=BET_AGAIN,
        request=CaribbeanStudBet,
        responses={201: CaribbeanStudReceipt, 200: CaribbeanStudReceipt},
    )
)
class StudDealView(DealView):
    pass


@extend_schema_view(
    post=extend_schema(
        summary="Caribbean Stud: bet twice the ante",
        description=DECIDE_AGAIN,
        request=None,
        responses=CaribbeanStudReceipt,
    )
)
class BetView(DecideView):
    kind = "caribbean-stud"
    decision = Action.BET


@extend_schema_view(
    post=extend_schema(
        summary="Caribbean Stud: fold, and lose the ante",
        description=DECIDE_AGAIN,
        request=None,
        responses=CaribbeanStudReceipt,
    )
)
class FoldView(DecideView):
    kind = "caribbean-stud"
    decision = Action.FOLD


def any_hand(many: bool = False) -> PolymorphicProxySerializer:
    """Describe, for the schema, a hand of any game."""
    by_game: dict[str, Any] = {slug: type(web_game(rules).hand) for slug, rules in GAMES.items()}
    return PolymorphicProxySerializer("Hand", by_game, resource_type_field_name="game", many=many)


class HandPageSerializer(serializers.Serializer[Any]):
    next = serializers.URLField(allow_null=True)
    previous = serializers.URLField(allow_null=True)
    results = any_hand(many=True)


class HandListView(PlayerView):
    @extend_schema(
        operation_id="hands_list",
        summary="Your hands, newest first",
        parameters=[
            OpenApiParameter("game", enum=list(GAMES)),
            OpenApiParameter("result", enum=["won", "even", "lost", *State.values]),
            OpenApiParameter("since", {"type": "string", "format": "date"}),
            OpenApiParameter("until", {"type": "string", "format": "date"}),
            OpenApiParameter("commitment"),
            OpenApiParameter("cursor", description="As in the `next` link."),
        ],
        responses=HandPageSerializer,
    )
    def get(self, request: Request) -> Response:
        wanted = HandFilter(request.query_params, hands_of(self.player.pk))
        if not wanted.is_valid():
            raise exceptions.ValidationError(wanted.errors)
        try:
            hands, older_url, newer_url = page_of_hands(request, wanted)
        except Http404:
            message = _("Use a link that the site gave.")
            raise exceptions.ValidationError({"cursor": [message]}) from None
        results = own_hands_as_json(hands)
        return Response({"next": older_url, "previous": newer_url, "results": results})


class HandView(PlayerView):
    @extend_schema(summary="One of your hands", responses=any_hand())
    def get(self, request: Request, hand_id: UUID) -> Response:
        hand = get_object_or_404(hands_of(self.player.pk), pk=hand_id)
        return Response(own_hands_as_json([hand])[0])


def as_json_file(player_id: int) -> StreamingHttpResponse:
    return download("hands.json", "application/json", json_list(ended_hands(player_id)))


def as_csv_file(player_id: int) -> StreamingHttpResponse:
    rows = (csv_lines(write_rows(hands)) for hands in ended_hands(player_id))
    return download("hands.csv", CSV, chain([csv_lines([COLUMNS])], rows))


class JSONExport(PlayerView):
    @extend_schema(summary="All your ended hands, as JSON", responses=any_hand(many=True))
    def get(self, request: Request) -> StreamingHttpResponse:
        return as_json_file(self.player.pk)


class CSVExport(PlayerView):
    @extend_schema(summary="All your ended hands, as CSV", responses={(200, "text/csv"): str})
    def get(self, request: Request) -> StreamingHttpResponse:
        return as_csv_file(self.player.pk)
