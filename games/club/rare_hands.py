"""The club's rare hands of the last week. They are ranked by their odds, and never by their bet."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import Wallet
from core.microseconds import from_microseconds, to_microseconds
from games.club import rarity
from games.club.models import RareHand
from games.models import PayTable
from games.stored_rows import HandRow

A_WEEK = timedelta(days=7)
RARE_FROM_ONE_IN = 100


def _a_week_ago() -> datetime:
    return timezone.now() - A_WEEK


def store(hands: Sequence[HandRow]) -> None:
    since = to_microseconds(_a_week_ago())
    recent = [hand for hand in hands if (hand.ended_at or 0) > since]
    pay_tables = PayTable.objects.filter(pk__in={hand.pay_table_id for hand in recent})
    odds = {each.pk: rarity.one_in_by_category(each, wait=True) for each in pay_tables}
    found = (_rarest_line(hand, odds[hand.pay_table_id]) for hand in recent)
    RareHand.objects.bulk_create(
        filter(None, found),
        update_conflicts=True,
        unique_fields=["hand"],
        update_fields=["ended_at", "one_in"],
    )


def _rarest_line(hand: HandRow, odds: dict[str, float]) -> RareHand | None:
    lines = hand.record.every_line()
    one_in, cards, category = max((odds.get(made, 0), cards, made) for cards, made, _ in lines)
    if one_in < RARE_FROM_ONE_IN:
        return None
    return RareHand(
        hand_id=UUID(hand.id),
        player_id=hand.player_id,
        game=hand.record.game,
        category=category,
        cards=cards,
        one_in=one_in,
        ended_at=from_microseconds(hand.ended_at or 0),
    )


def forget_the_old() -> None:
    RareHand.objects.filter(ended_at__lt=_a_week_ago()).delete()


def latest(count: int) -> list[RareHand]:
    return _one_for_each_player(RareHand.objects.order_by("-ended_at"), count)


def rarest(count: int) -> list[RareHand]:
    return _one_for_each_player(RareHand.objects.order_by("-one_in", "-ended_at"), count)


def _one_for_each_player(ranked: QuerySet[RareHand], count: int) -> list[RareHand]:
    """Give each player's first among these, so that playing more cannot fill the list."""
    barred = Wallet.objects.filter(is_suspended=True).values("pk")  # or closed
    # An expression has no index, which makes the database read the ranking's own, and stop early.
    this_week = ranked.alias(at=Coalesce("ended_at", "ended_at")).filter(at__gte=_a_week_ago())
    chosen: dict[int, UUID] = {}
    while len(chosen) < count:
        others = this_week.exclude(player__in=barred).exclude(player__in=[*chosen])
        rows = list(others.values_list("player", "pk")[: 3 * count])
        for player_id, hand_id in rows:
            chosen.setdefault(player_id, hand_id)
        if len(rows) < 3 * count:
            break
    ids = [*chosen.values()][:count]
    found = RareHand.objects.select_related("player__wallet").in_bulk(ids)
    return [found[pk] for pk in ids if pk in found]
