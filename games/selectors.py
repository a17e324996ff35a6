"""Reading hands: a player's own, and any by what they staked and paid in all."""

from django.db.models import BigIntegerField, Case, F, QuerySet, When
from django.db.models.functions import Coalesce
from django.db.models.lookups import GreaterThan, GreaterThanOrEqual

from games.engine import jackpot
from games.jackpot.models import MeterRow
from games.models import Hand

# These are `Hand.total` as expressions. The payout and the net are null while a hand is open.
STAKE_CENTS = F("stake_cents") + Case(
    When(side_bet__isnull=False, then=jackpot.STAKE_CENTS), default=0
)
PAYOUT_CENTS = F("payout_cents") + Coalesce(
    "side_bet__payout_cents", 0, output_field=BigIntegerField()
)
NET_CENTS = PAYOUT_CENTS - STAKE_CENTS
# Few hands pay this much, so the indexes of prizes find them sooner than reading hands in order.
RARE_CENTS = 100_00


def hands_of(player_id: int) -> QuerySet[Hand]:
    """Select a player's hands, with `net_cents` to filter and sort by."""
    hands = Hand.objects.filter(player_id=player_id).select_related("pay_table", "side_bet")
    return hands.annotate(net_cents=NET_CENTS)


def paid_at_least(hands: QuerySet[Hand], cents: int) -> QuerySet[Hand]:
    if cents >= RARE_CENTS:
        hands = hands.filter(pk__in=_may_have_paid(cents))
    return hands.filter(GreaterThanOrEqual(PAYOUT_CENTS, cents))


def wins_of_at_least(cents: int) -> QuerySet[Hand]:
    """Give the ended hands that paid at least `cents`, and more than they staked, largest first."""
    hands = _wins(Hand.objects.filter(pk__in=_may_have_paid(cents)))
    return _largest_first(hands.filter(GreaterThanOrEqual(PAYOUT_CENTS, cents)))


def largest_wins(hands: QuerySet[Hand], side_bets: QuerySet[MeterRow], count: int) -> list[Hand]:
    """Give the wins that paid most. `side_bets` must include all those of `hands`.

    A win is on the main bet or has a side prize, and each kind is found by an index of its own.
    """
    on_the_main_bet = _wins(hands.filter(payout_cents__gt=F("stake_cents")))
    prizes = side_bets.filter(payout_cents__gt=0).values("hand")
    on_the_side = _wins(Hand.objects.filter(pk__in=prizes))
    # The index cannot settle ties, so it gives the amounts, and only their hands are sorted.
    amounts = on_the_main_bet.order_by("-payout_cents").values_list("payout_cents", flat=True)
    kinds = on_the_main_bet.filter(payout_cents__in=set(amounts[:count])), on_the_side
    ids = [pk for wins in kinds for pk in _largest_first(wins).values_list("pk", flat=True)[:count]]
    found = Hand.objects.filter(pk__in=ids).select_related("player", "side_bet")
    return list(_largest_first(found)[:count])


def _largest_first(hands: QuerySet[Hand]) -> QuerySet[Hand]:
    # Hands at a shared table are dealt at one moment, and often pay the same.
    return hands.order_by(PAYOUT_CENTS.desc(), "-dealt_at", "-pk")


def _wins(hands: QuerySet[Hand]) -> QuerySet[Hand]:
    return hands.filter(GreaterThan(NET_CENTS, 0))


def _may_have_paid(cents: int) -> QuerySet[Hand, object]:
    """Give the ids of the hands whose main bet paid `cents`, and of those with a side prize.

    This is a union, because OR would make the database read every hand.
    """
    side_prizes = MeterRow.objects.filter(payout_cents__gt=0).values("hand")
    return Hand.objects.filter(payout_cents__gte=cents).values("pk").union(side_prizes, all=True)
