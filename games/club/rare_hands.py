"""The club's rare hands of the last week. They rank by their odds, and never by their prize."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import Exists, OuterRef
from django.db.models.functions import Coalesce
from django.utils import timezone

from core.microseconds import from_microseconds, to_microseconds
from games.club import rarity
from games.club.models import RareHand
from games.engine import GAMES
from games.models import PayTable
from games.stored_rows import HandRow

A_WEEK = timedelta(days=7)
RARE_FROM_ONE_IN = 100


def _a_week_ago() -> datetime:
    return timezone.now() - A_WEEK


def store(hands: Sequence[HandRow]) -> None:
    """Note the rare ones. A player's earlier hand stays only while it is rarer than all since."""
    since = to_microseconds(_a_week_ago())
    recent = [hand for hand in hands if (hand.ended_at or 0) > since]
    pay_tables = PayTable.objects.filter(pk__in={hand.pay_table_id for hand in recent})
    odds = {(each.pk, each.game): rarity.one_in_by_category(each, wait=True) for each in pay_tables}
    kept: defaultdict[int, list[RareHand]] = defaultdict(list)
    for hand in recent:
        if new := _rarest_line(hand, odds.get((hand.pay_table_id, hand.record.game), {})):
            rarer = (each for each in kept[hand.player_id] if each.one_in > new.one_in)
            kept[hand.player_id] = [*rarer, new]
    for player_id, own in kept.items():
        RareHand.objects.filter(player=player_id, one_in__lte=own[0].one_in).delete()
    RareHand.objects.bulk_create(each for own in kept.values() for each in own)


def _rarest_line(hand: HandRow, odds: dict[str, float]) -> RareHand | None:
    """Give None unless it is rare. A damaged hand is not, as it has no odds or no five cards."""
    lines = hand.record.every_line()
    one_in, cards, category = max((odds.get(made, 0), cards, made) for cards, made, _ in lines)
    if one_in < RARE_FROM_ONE_IN:
        return None
    five = [card for card in cards.split() if card in GAMES[hand.record.game].deck]
    if len(five) != 5:
        return None
    return RareHand(
        hand_id=UUID(hand.id),
        player_id=hand.player_id,
        game=hand.record.game,
        category=category,
        cards=" ".join(five),
        one_in=one_in,
        ended_at=from_microseconds(hand.ended_at or 0),
    )


def forget_the_old() -> None:
    RareHand.objects.filter(ended_at__lt=_a_week_ago()).delete()


def latest(count: int) -> list[RareHand]:
    return _best_of_each_player("ended_at", count)


def rarest(count: int) -> list[RareHand]:
    return _best_of_each_player("one_in", count)


def _best_of_each_player(field: str, count: int) -> list[RareHand]:
    """Rank by a field, with one hand for each player, so that playing more cannot fill the list."""
    # An expression has no index, which makes the database read the ranking's own, and stop early.
    this_week = RareHand.objects.alias(at=Coalesce("ended_at", "ended_at")).filter(
        at__gte=_a_week_ago()
    )
    better = this_week.filter(player=OuterRef("player"), **{f"{field}__gt": OuterRef(field)})
    best = this_week.filter(~Exists(better), player__wallet__is_suspended=False)  # or closed
    ranked = best.order_by(f"-{field}", "-ended_at", "pk")
    return list(ranked.select_related("player__wallet")[:count])
