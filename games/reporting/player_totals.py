"""What each player has staked and been paid in all, side bets included."""

from typing import Any

from django.db.models import F, OuterRef, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce

from games.engine import jackpot
from games.jackpot.models import MeterRow
from games.reporting import side_bet_totals
from games.reporting.models import PlayerTotal
from games.reporting.play_totals import PlayTotals


def _sum_for_each_player(rows: QuerySet[Any], cents: Any) -> Coalesce:
    own = rows.filter(player=OuterRef("pk")).values("player")
    return Coalesce(Subquery(own.annotate(cents=Sum(cents)).values("cents")), 0)


# This is `of_player(…).net_cents` as an expression, for queries over players.
RESULT_CENTS = _sum_for_each_player(
    PlayerTotal.objects.all(), F("paid_cents") - F("staked_cents")
) + _sum_for_each_player(MeterRow.objects.all(), F("payout_cents") - jackpot.STAKE_CENTS)


def of_player(player_id: int) -> PlayTotals:
    """Sum a player's hands and money. Expectations are not kept for each player."""
    sums = {name: Sum(name, default=0) for name in ("hands", "staked_cents", "paid_cents")}
    main_bets = PlayTotals(**PlayerTotal.objects.filter(player_id=player_id).aggregate(**sums))
    return main_bets + side_bet_totals.summed(MeterRow.objects.filter(player_id=player_id))
