"""The API of every video poker machine."""

from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.request import Request

from games.engine.draw_poker import Hold
from games.web.api.play_views import BET_AGAIN, DECIDE_AGAIN, DealView, DecideView, SeatView
from games.web.kinds.draw_poker import (
    Draw,
    DrawPokerBet,
    DrawPokerHand,
    DrawPokerPayTable,
    DrawPokerWager,
)
from games.web.serializers import ReceiptSerializer, SeatSerializer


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
