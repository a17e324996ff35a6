"""What is kept from everyone else while a hand is in play at a shared table.

Its cards, its decision and any side prize are its player's alone until the showdown. Money would
give them away too, so operators see that player's as it stood before the deal.
"""

from datetime import datetime, timedelta
from typing import Any, TypeVar

from django.db.models import F, OuterRef, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce

from accounts.models import Event, Transfer
from games.engine import CARIBBEAN_STUD
from games.jackpot.models import MeterRow
from games.models import FACE_DOWN, Hand

Row = TypeVar("Row", Transfer, Event)
_LONGEST_ROUND = timedelta(minutes=10)  # with room for restarts


def hands() -> QuerySet[Hand]:
    return Hand.objects.filter(FACE_DOWN, game=CARIBBEAN_STUD.slug)


def other_hands() -> QuerySet[Hand]:
    return Hand.objects.exclude(FACE_DOWN)


def other_side_bets() -> QuerySet[MeterRow]:
    return MeterRow.objects.exclude(hand__in=hands().filter(ended_at=None).values("pk"))


def _since_the_deal(player_id: Any) -> Subquery:
    return Subquery(hands().filter(player=player_id).values("dealt_at"))


def _since_each_deal(rows: QuerySet[Row], player: str) -> QuerySet[Row]:
    in_play = hands().filter(ended_at=None)
    first_deal = Subquery(in_play.order_by("dealt_at").values("dealt_at")[:1])
    # The first deal is one time for all the rows, so no earlier history is read.
    lately = rows.filter(**{f"{player}__in": in_play.values("player")}, made_at__gte=first_deal)
    return lately.filter(made_at__gte=_since_the_deal(OuterRef(player)))


def transfers() -> QuerySet[Transfer]:
    """Select every transfer of a player since the deal of their hand in play."""
    return _since_each_deal(Transfer.objects.all(), "wallet")


def other_transfers() -> QuerySet[Transfer]:
    return Transfer.objects.exclude(pk__in=transfers().values("pk"))


def other_events() -> QuerySet[Event]:
    """Select every event, but for those that have logged such a player's balance since the deal."""
    with_a_balance = Event.objects.filter(after__has_key="balance_cents")
    return Event.objects.exclude(pk__in=_since_each_deal(with_a_balance, "player").values("pk"))


def before_any_round(moment: datetime) -> datetime:
    """Give `moment`, or the first deal of the rounds in play then. A stuck one does not count."""
    dealt = hands().filter(ended_at=None, dealt_at__range=(moment - _LONGEST_ROUND, moment))
    return dealt.order_by("dealt_at").values_list("dealt_at", flat=True).first() or moment


def shown_balance_cents() -> Any:
    """Give the balance that operators see, as an expression for queries over players."""
    since = _since_the_deal(OuterRef(OuterRef("pk")))
    later = Transfer.objects.filter(wallet=OuterRef("pk"), made_at__gte=since).values("wallet")
    moved = Subquery(later.annotate(cents=Sum("amount_cents")).values("cents"))
    return F("wallet__balance_cents") - Coalesce(moved, 0)
