"""How each kind of game appears on the web. Every machine is of one kind, `draw-poker`."""

from collections.abc import Iterator, Sequence
from typing import Any

from core import paging
from core.api import write_time
from games.engine import Rules
from games.kinds.caribbean_stud import CARIBBEAN_STUD
from games.kinds.draw_poker import DRAW_POKER
from games.models import Hand, State
from games.serializers import WebGame
from games.tournaments.selectors import where_hands_count

_BY_KIND = {"draw-poker": DRAW_POKER, "caribbean-stud": CARIBBEAN_STUD}


def web_game(rules: Rules[Any, Any]) -> WebGame:
    return _BY_KIND[rules.kind]


def hand_as_json(hand: Hand, pay_table: object = None) -> dict[str, Any]:
    """Write a hand for the API and the exports. It does not say where the hand counts.

    A caller that already has the JSON of the hand's `pay_table` may pass it.
    """
    kind, total = web_game(hand.rules), hand.total
    return {
        "id": str(hand.id),
        "game": hand.game,
        "state": hand.state,
        "dealt_at": write_time(hand.dealt_at),
        "ended_at": hand.ended_at and write_time(hand.ended_at),
        "shuffle_version": hand.shuffle_version,
        "commitment": hand.commitment,
        "client_seed": hand.client_seed,
        "server_seed": hand.server_seed or None,
        "finished_by_house": hand.finished_by_house,
        "stake_cents": hand.stake_cents,
        "payout_cents": hand.payout_cents,
        "total_stake_cents": total.stake_cents,
        "total_payout_cents": None if hand.is_open else total.payout_cents,
        "cards": hand.cards.split(),
        "category": hand.category,
        "pay_table": pay_table or kind.pay_table.to_representation(hand.pay_table),
        **kind.hand_fields(hand),
    }


def own_hands_as_json(hands: Sequence[Hand], may_count: bool = True) -> list[dict[str, Any]]:
    """Give some hands of one player as the API does, each with the tournaments it counts in."""
    if not hands:
        return []
    codes = where_hands_count(hands) if may_count else {}
    tables = {
        pk: web_game(hand.rules).pay_table.to_representation(hand.pay_table)
        for pk, hand in {hand.pay_table_id: hand for hand in hands}.items()
    }
    return [
        hand_as_json(hand, tables[hand.pay_table_id]) | {"counts_in": codes.get(str(hand.id), [])}
        for hand in hands
    ]


def ended_hands(player_id: int) -> Iterator[list[dict[str, Any]]]:
    """Give all of a player's ended hands as the API does, in chunks, the oldest first."""
    ended = Hand.objects.filter(player_id=player_id).exclude(state=State.OPEN)
    return map(own_hands_as_json, paging.chunks(ended.select_related("side_bet"), "dealt_at"))
