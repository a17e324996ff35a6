from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from rest_framework import exceptions
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Wallet
from accounts.player_api import PlayerView
from casino.common.api_fields import Time
from games import play
from games.web.api.serializers import sitting_as_json
from games.web.history import HandFilter, HandPages, hands_of
from games.web.kinds import as_json
from games.web.web_game import Move, WebGame


def standing(wallet: Wallet) -> dict[str, Any]:
    return {"balance_cents": wallet.balance_cents, "sitting": sitting_as_json(wallet)}


def answer(receipt: play.Receipt, status: int = 200) -> Response:
    extras = {**standing(receipt.wallet), "next_commitment": receipt.next_commitment}
    return Response(as_json(receipt.hand) | extras, status)


class SeatView(PlayerView):
    def get(self, request: Request, face: WebGame) -> Response:
        seat, hand, wallet = play.read_seat(self.player.pk, face.rules)
        last = seat.last_wager
        return Response(
            {
                "username": self.player.username,
                "commitment": seat.commitment,
                "reissued_at": seat.reissued_at and Time().to_representation(seat.reissued_at),
                "open_hand": hand and as_json(hand),
                "last_bet": last and face.wager.to_representation(last),
                "pay_table": face.pay_table.to_representation(seat.game.pay_table),
                **standing(wallet),
            }
        )


class DealView(PlayerView):
    def post(self, request: Request, face: WebGame) -> Response:
        body: dict[str, Any] = face.bet.run_validation(request.data)
        bet = play.Bet(
            commitment=body["commitment"].lower(),
            client_seed=body["client_seed"],
            wager=face.read_wager(body),
            pay_table_id=body.get("pay_table_id"),
        )
        receipt = play.deal(self.player.pk, face.rules, bet)
        return answer(receipt, 200 if receipt.is_repeat else 201)


class DecideView(PlayerView):
    def post(self, request: Request, hand_id: UUID, face: WebGame, move: Move) -> Response:
        try:
            self.check_empty_body()
            decision = move.read(move.body.run_validation(request.data) if move.body else None)
        except exceptions.ValidationError:
            # A decision that this hand does not have is a 404, whatever its body.
            get_object_or_404(hands_of(self.player.pk), pk=hand_id, game=face.rules.slug)
            raise
        return answer(play.decide(self.player.pk, face.rules, hand_id, decision))


class HandListView(PlayerView):
    def get(self, request: Request) -> Response:
        wanted = HandFilter(request.query_params, hands_of(self.player.pk))
        if not wanted.is_valid():
            raise exceptions.ValidationError(wanted.errors)
        pages = HandPages()
        return pages.get_paginated_response([*map(as_json, pages.page_of(wanted.qs, request))])


class HandView(PlayerView):
    def get(self, request: Request, hand_id: UUID) -> Response:
        return Response(as_json(get_object_or_404(hands_of(self.player.pk), pk=hand_id)))
