"""How each kind of game appears on the web. Every machine is of one kind, `draw-poker`."""

from collections.abc import Iterator, Sequence
from typing import Any

from core.api import write_time
from core.microseconds import from_microseconds
from games.engine import GAMES, Record, Rules
from games.kinds.caribbean_stud import CARIBBEAN_STUD
from games.kinds.draw_poker import DRAW_POKER
from games.models import Hand, PayTable, State
from games.serializers import WebGame
from games.stored_rows import OPEN, HandRow, hand_chunks, row_of
from games.tournaments.selectors import where_hands_count

_BY_KIND = {"draw-poker": DRAW_POKER, "caribbean-stud": CARIBBEAN_STUD}


def web_game(rules: Rules[Any, Any]) -> WebGame:
    return _BY_KIND[rules.kind]


def hand_as_json(hand: Hand) -> dict[str, Any]:
    """Write a hand as the API does, but for where it counts."""
    return _write_hand(row_of(hand), write_pay_table(hand.pay_table))


def own_hands_as_json(hands: Sequence[Hand]) -> list[dict[str, Any]]:
    """Write some hands of one player, each with the tournaments that it counts in."""
    used = {hand.pay_table_id: hand for hand in hands}
    tables = {pk: write_pay_table(hand.pay_table) for pk, hand in used.items()}
    return _write_hands([*map(row_of, hands)], tables)


def ended_hands(player_id: int) -> Iterator[list[dict[str, Any]]]:
    """Write all of a player's ended hands, in chunks, the oldest first."""
    tables: dict[int, object] = {}
    for chunk in hand_chunks(Hand.objects.filter(player_id=player_id).exclude(state=State.OPEN)):
        if new := {hand.pay_table_id for hand in chunk} - tables.keys():
            tables |= {
                each.pk: write_pay_table(each) for each in PayTable.objects.filter(pk__in=new)
            }
        yield _write_hands(chunk, tables)


def write_pay_table(pay_table: PayTable) -> object:
    return web_game(GAMES[pay_table.game]).pay_table.to_representation(pay_table)


def _write_hands(hands: list[HandRow], tables: dict[int, object]) -> list[dict[str, Any]]:
    codes = where_hands_count(hands) if hands else {}
    return [
        _write_hand(hand, tables[hand.pay_table_id]) | {"counts_in": codes.get(hand.id, [])}
        for hand in hands
    ]


def _write_hand(hand: HandRow, pay_table: object) -> dict[str, Any]:
    """The one place that writes a hand's JSON, for the API, the pages and the exports."""
    record, is_open = hand.record, hand.state == OPEN
    total = record.total
    return {
        "id": hand.id,
        "game": record.game,
        "state": hand.state,
        "dealt_at": write_time(from_microseconds(hand.dealt_at)),
        "ended_at": hand.ended_at and write_time(from_microseconds(hand.ended_at)),
        "shuffle_version": record.shuffle_version,
        "commitment": record.commitment,
        "client_seed": record.client_seed,
        "server_seed": record.server_seed or None,
        "finished_by_house": bool(hand.finished_by_house),
        "stake_cents": record.stake_cents,
        "payout_cents": None if is_open else record.payout_cents,
        "total_stake_cents": total.stake_cents,
        "total_payout_cents": None if is_open else total.payout_cents,
        "cards": record.cards.split(),
        "category": record.category,
        "pay_table": pay_table,
        "table_round": record.seat and _write_table_round(record),
        **web_game(GAMES[record.game]).hand_fields(record),
    }


def _write_table_round(record: Record) -> dict[str, Any]:
    seeds = {"client_seeds": record.table_seeds.split(",")} if record.table_seeds else {}
    return {"seat": record.seat, **seeds}
