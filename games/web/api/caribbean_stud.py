"""The API of Caribbean Stud."""

from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.request import Request

from games.engine.caribbean_stud import Action
from games.web.api.play_views import BET_AGAIN, DECIDE_AGAIN, DealView, DecideView, SeatView
from games.web.kinds.caribbean_stud import (
    CaribbeanStudBet,
    CaribbeanStudHand,
    CaribbeanStudPayTable,
    CaribbeanStudWager,
)
from games.web.serializers import ReceiptSerializer, SeatSerializer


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

    def read_decision(self, request: Request) -> object:
        return Action.BET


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

    def read_decision(self, request: Request) -> object:
        return Action.FOLD
