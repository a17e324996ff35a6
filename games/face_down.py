"""What is kept from everyone else while a hand is in play at a shared table.

Its cards, its decision and any side prize are its player's alone until the showdown. Money would
give them away too, so operators see that player's as it stood before the deal.
"""

from typing import Any

from django.db.models import F, OuterRef, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce

from accounts.models import Transfer
from games.engine import CARIBBEAN_STUD
from games.jackpot.models import MeterRow
from games.models import FACE_DOWN, Hand


def hands() -> QuerySet[Hand]:
    return Hand.objects.filter(FACE_DOWN, game=CARIBBEAN_STUD.slug)


def other_hands() -> QuerySet[Hand]:
    return Hand.objects.exclude(FACE_DOWN)


def other_side_bets() -> QuerySet[MeterRow]:
    return MeterRow.objects.exclude(hand__in=hands().filter(ended_at=None).values("pk"))


def _since_the_deal(player_id: Any) -> Subquery:
    return Subquery(hands().filter(player=player_id).values("dealt_at"))


def transfers() -> QuerySet[Transfer]:
    """Select every transfer of a player since the deal of their hand in play."""
    players = hands().filter(ended_at=None).values("player")
    since = _since_the_deal(OuterRef("wallet"))
    return Transfer.objects.filter(wallet__in=players, made_at__gte=since)


def other_transfers() -> QuerySet[Transfer]:
    return Transfer.objects.exclude(pk__in=transfers().values("pk"))


def shown_balance_cents() -> Any:
    """Give the balance that operators see, as an expression for queries over players."""
    since = _since_the_deal(OuterRef(OuterRef("pk")))
    later = Transfer.objects.filter(wallet=OuterRef("pk"), made_at__gte=since).values("wallet")
    moved = Subquery(later.annotate(cents=Sum("amount_cents")).values("cents"))
    return F("wallet__balance_cents") - Coalesce(moved, 0)
