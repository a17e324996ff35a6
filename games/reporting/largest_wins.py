"""The hands that paid most, counting any side prize."""

from heapq import nlargest

from django.db.models import F, QuerySet

from games.jackpot.models import MeterRow
from games.models import Hand


def largest_wins(hands: QuerySet[Hand], side_bets: QuerySet[MeterRow], count: int) -> list[Hand]:
    """Give the ended hands that paid most. Each kind of prize is found by an index of its own."""
    won = hands.filter(payout_cents__gt=F("stake_cents")).order_by("-payout_cents")
    on_the_side = side_bets.filter(payout_cents__gt=0, hand__ended_at__isnull=False)
    found = [*won.values_list("pk", flat=True)[:count]]
    found += on_the_side.order_by("-payout_cents").values_list("hand", flat=True)[:count]
    candidates = Hand.objects.filter(pk__in=found).select_related("player", "side_bet")
    return nlargest(count, candidates, key=lambda hand: hand.paid_with_side_bet_cents)
