"""The base views for taking a seat, betting and deciding. Each kind of game subclasses them."""

from typing import Any
from uuid import UUID

from rest_framework import exceptions
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Wallet
from accounts.player_api import PlayerView
from casino.common.api_fields import write_time
from games import play
from games.engine import SHUFFLE_VERSION, Rules
from games.web.history import hands_of
from games.web.kinds import own_hands_as_json, web_game
from games.web.serializers import sitting_as_json
from games.web.tournament_state import entries_as_json

BET_AGAIN = "The same bet again moves no money, and answers 200 with its hand."
DECIDE_AGAIN = "The same decision again moves no money, and gives the same result."


class SeatView(PlayerView):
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
                "last_bet": kind.wager.to_representation(seat) if seat.last_units else None,
                "pay_table": kind.pay_table.to_representation(seat.game.pay_table),
                **_balance(wallet),
            }
        )


class DealView(PlayerView):
    def post(self, request: Request, rules: Rules[Any, Any]) -> Response:
        kind = web_game(rules)
        body: dict[str, Any] = kind.bet.run_validation(request.data)
        bet = play.Bet(
            commitment=body["commitment"].lower(),
            client_seed=body["client_seed"],
            wager=kind.read_wager(body),
            pay_table_id=body.get("pay_table_id"),
            shuffle_version=body.get("shuffle_version"),
            side_terms_version=body.get("side_terms_version"),
            spare_open_hands=bool(body.get("spare_open_hands")),
        )
        receipt = play.deal(self.player.pk, rules, bet)
        return _answer(receipt, 200 if receipt.is_repeat else 201)


class DecideView(PlayerView):
    """A move names only its hand, and the hand says which game it is of."""

    kind: str  # of the games that have this move

    def read_decision(self, request: Request) -> object:
        raise NotImplementedError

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
        return _answer(play.decide(self.player.pk, hand_id, decision))


def _balance(wallet: Wallet) -> dict[str, Any]:
    return {"balance_cents": wallet.balance_cents, "sitting": sitting_as_json(wallet)}


def _answer(receipt: play.Receipt, status: int = 200) -> Response:
    extras = {**_balance(receipt.wallet), "next_commitment": receipt.next_commitment}
    (hand,) = own_hands_as_json([receipt.hand])
    return Response(hand | extras, status)
