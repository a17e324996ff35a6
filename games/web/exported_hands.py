"""A player's ended hands as the API gives them, made from plain rows for speed.

Models and serializers would take six times as long. A test keeps the two ways the same.
"""

import time
from collections.abc import Iterator
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.db.models import Q

from casino.common import paging
from casino.common.microseconds import from_microseconds
from games.engine import GAMES, jackpot
from games.jackpot.models import MeterRow
from games.models import Hand, PayTable, State
from games.stored_rows import HandRow, MeterEntry, hand_rows, meter_entries
from games.tournaments.counting import where_hands_count
from games.web.kinds import web_game


def ended_hands(player_id: int) -> Iterator[Iterator[dict[str, Any]]]:
    """Give the hands in chunks. Each is made as it is read, which spares the garbage collector."""
    tables: dict[int, dict[str, Any]] = {}

    def as_json(hands: list[HandRow]) -> Iterator[dict[str, Any]]:
        for table_id in {hand.pay_table_id for hand in hands} - {*tables}:
            table = PayTable.objects.get(pk=table_id)
            tables[table_id] = web_game(GAMES[table.game]).pay_table.to_representation(table)
        side_bets = _side_bets(hands)
        since, until = (from_microseconds(hand.dealt_at) for hand in (hands[0], hands[-1]))
        codes = where_hands_count(player_id, since, until)
        return (
            _as_json(h, tables[h.pay_table_id], side_bets.get(h.id), codes.get(h.id, []))
            for h in hands
        )

    return map(as_json, _chunks(player_id))


def _chunks(player_id: int) -> Iterator[list[HandRow]]:
    """Yield the hands in chunks, oldest first. No cursor stays open during a slow download."""
    ended = Hand.objects.filter(player_id=player_id).exclude(state=State.OPEN)
    rest = ended = ended.order_by("dealt_at", "pk")
    while hands := hand_rows(rest[: paging.CHUNK]):
        yield hands
        at = from_microseconds(hands[-1].dealt_at)
        rest = ended.filter(Q(dealt_at__gt=at) | Q(pk__gt=hands[-1].id), dealt_at__gte=at)


def _side_bets(hands: list[HandRow]) -> dict[str | None, dict[str, Any]]:
    def as_json(entry: MeterEntry) -> dict[str, Any]:
        return {
            "stake_cents": jackpot.STAKE_CENTS,
            "payout_cents": entry.movement.payout_cents,
            "meter_cents": entry.movement.meter_cents,
            "terms": {"version": entry.terms_version, **entry.terms._asdict()},
        }

    ids = [UUID(hand.id) for hand in hands if hand.side_payout_cents is not None]
    entries = meter_entries(MeterRow.objects.filter(hand__in=ids))
    return {entry.hand_id: as_json(entry) for entry in entries}


def _time(microseconds: int | None) -> str:
    minutes, seconds = divmod((microseconds or 0) // 10**6, 60)
    return f"{_minute(minutes)}:{seconds:02}Z"


@lru_cache(maxsize=8)
def _minute(minutes: int) -> str:
    """Write a time up to its minute, which hands in a row mostly share."""
    return time.strftime("%Y-%m-%dT%H:%M", time.gmtime(60 * minutes))


def _as_json(
    hand: HandRow, pay_table: object, side_bet: object, counts_in: list[str]
) -> dict[str, Any]:
    record, total = hand.record, hand.total
    return {
        "id": hand.id,
        "game": record.game,
        "state": hand.state,
        "dealt_at": _time(hand.dealt_at),
        "ended_at": _time(hand.ended_at),
        "shuffle_version": record.shuffle_version,
        "commitment": record.commitment,
        "client_seed": record.client_seed,
        "server_seed": record.server_seed or None,
        "finished_by_house": bool(hand.finished_by_house),
        "stake_cents": record.stake_cents,
        "payout_cents": record.payout_cents,
        "total_stake_cents": total.stake_cents,
        "total_payout_cents": total.payout_cents,
        "cards": record.cards.split(),
        "category": record.category,
        "pay_table": pay_table,
        **web_game(GAMES[record.game]).exported_fields(hand, side_bet),
        "counts_in": counts_in,
    }
