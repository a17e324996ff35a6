"""Reading tables: a player's own, those in the lobby, and ended rounds."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet

from core import paging
from core.microseconds import Microseconds, from_microseconds
from games.models import Hand
from games.tables.models import Place, Round, Table

LISTED_AT_MOST = 6


def table_sat_at(player_id: int) -> Table | None:
    return Table.objects.filter(places__player=player_id, places__seat__isnull=False).first()


def table_of(hand: Hand) -> Table | None:
    """Give the table at which a hand is in play, or was played."""
    in_play = Table.objects.filter(commitment=hand.commitment).first()
    return in_play or Table.objects.filter(rounds__commitment=hand.commitment).first()


def listed_tables(but_for_player: int | None) -> QuerySet[Table]:
    """Give the newest tables that their hosts have listed, each with its number of `players`."""
    own = Place.objects.filter(Q(seat__isnull=False) | Q(is_sent_away=True), player=but_for_player)
    tables = Table.objects.filter(is_listed=True).exclude(pk__in=own.values("table"))
    counted = tables.annotate(players=Count("places", Q(places__seat__isnull=False)))
    return counted.select_related("host__wallet").order_by("-pk")[:LISTED_AT_MOST]


class RoundRow(NamedTuple):
    """A `Round` as the audit reads it, in the manner of `games.stored_rows`."""

    id: int
    table_id: int
    number: int
    state: str
    pay_table_id: int
    shuffle_version: int
    commitment: str
    server_seed: str
    dealer_cards: str
    seed_hashes: Any
    left_out: Any
    dealt_at: int
    ended_at: int


def round_rows(rounds: QuerySet[Round]) -> list[RoundRow]:
    times = Microseconds("dealt_at"), Microseconds("ended_at")
    return [RoundRow._make(row) for row in rounds.values_list(*RoundRow._fields[:-2], *times)]


def round_windows(starts_at: datetime, ends_at: datetime) -> Iterator[list[RoundRow]]:
    """Give the rounds that ended in a stretch of time, in order, in parts that fit in memory."""
    ended = Round.objects.filter(ended_at__gte=starts_at, ended_at__lt=ends_at)
    rest = ended = ended.order_by("ended_at", "pk")
    while rows := round_rows(rest[: paging.CHUNK]):
        yield rows
        rest = paging.past(ended, "ended_at", from_microseconds(rows[-1].ended_at), rows[-1].id)
