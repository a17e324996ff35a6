"""Write a table as JSON: first what anyone at it may see, and then what is one viewer's own."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from core.api import write_time
from games.engine import SHUFFLE_VERSION
from games.kinds import hand_as_json, write_pay_table
from games.models import Hand
from games.serializers import sitting_as_json
from games.tables.models import Place, Round, seats_left_out
from games.tables.refusals import WAS_REFUSED, WHY_CALLED_OFF, WHY_LEFT_OUT
from games.tables.snapshots import Snapshot
from games.tournaments.names import on_the_board
from games.translation import translated

REACTION_LASTS = timedelta(seconds=5)
_REASONS = WHY_LEFT_OUT | WHY_CALLED_OFF


def for_everyone(now: Snapshot) -> dict[str, Any]:
    """Write what a watcher sees. Nothing in it tells of a hand in play, but that it is decided."""
    table = now.table
    seated = {place.seat: place for place in now.places.values() if place.seat}
    names = on_the_board({seat: place.display_name for seat, place in seated.items()})
    return {
        "code": table.code,
        "version": table.version,
        "now": write_time(timezone.now()),
        "is_listed": table.is_listed,
        "seats": [_write_seat(now, seated[seat], names[seat]) for seat in sorted(seated)],
        "round": _write_round(now),
        "last_round": now.last and _write_last_round(now, *now.last),
    }


def for_a_viewer(now: Snapshot, shared: dict[str, Any], player_id: int) -> dict[str, Any]:
    """Add a viewer's own seat, hands and balance to what is `shared` by all."""
    place, wallet = now.places.get(player_id), now.wallets[player_id]
    hand = _hand_of(player_id, now.hands)
    last_hand = _hand_of(player_id, now.last.hands) if now.last else None
    own_round = {"your_hand": _write_own(hand), "your_decision": hand and (hand.decision or None)}
    last_round = shared["last_round"]
    return shared | {
        "your_id": place and place.pk,
        "your_seat": place and place.seat,
        "your_refusal": place and _write_reason(place.refusal, round=place.refused_in),
        "you_are_host": player_id == now.table.host_id,
        "you_were_sent_away": bool(place and place.is_sent_away),
        "balance_cents": wallet.balance_cents,
        "sitting": sitting_as_json(wallet),
        "round": shared["round"] | own_round,
        "last_round": last_round and last_round | {"your_hand": _write_own(last_hand)},
    }


def _hand_of(player_id: int, hands: list[Hand]) -> Hand | None:
    return next((hand for hand in hands if hand.player_id == player_id), None)


def _write_own(hand: Hand | None) -> dict[str, Any] | None:
    return hand_as_json(hand) | {"counts_in": []} if hand else None


def _write_reason(code: str, **more: int) -> dict[str, Any] | None:
    return {"code": code, "detail": str(_REASONS.get(code, WAS_REFUSED)), **more} if code else None


def _write_seat(now: Snapshot, place: Place, name: str) -> dict[str, Any]:
    hand = _hand_of(place.player_id, now.hands)
    wager = hand.wager if hand else place.wager
    reacted_at = place.reacted_at
    if reacted_at and timezone.now() - reacted_at > REACTION_LASTS:
        reacted_at = None
    return {
        "id": place.pk,
        "seat": place.seat,
        "name": translated(name),
        "is_host": place.player_id == now.table.host_id,
        "ante_cents": wager.unit_cents or None,
        "side_bet": wager.side_bet,
        "seed_hash": now.table.seed_hashes[str(hand.seat)] if hand else place.seed_hash or None,
        "has_decided": bool(hand and hand.decision),
        "is_away": place.is_away,
        "net_cents": place.evening_net_cents,
        "reaction": reacted_at and place.reaction,
        "reacted_at": reacted_at and write_time(reacted_at),
    }


def _write_round(now: Snapshot) -> dict[str, Any]:
    table, first = now.table, next(iter(now.hands), None)
    pay_table, closes_at = (first or now.game).pay_table, table.closes_at
    return {
        "number": table.round_number,
        "stage": table.stage,
        "commitment": table.commitment,
        "is_open": now.game.is_open,
        "pay_table_id": pay_table.pk,
        "pay_table": write_pay_table(pay_table),
        "shuffle_version": first.shuffle_version if first else SHUFFLE_VERSION,
        "closes_at": closes_at and write_time(closes_at),
        "seconds_left": closes_at
        and max(0, round((closes_at - timezone.now()).total_seconds(), 2)),
        "seed_hashes": table.seed_hashes,
        "left_out": seats_left_out(table.seed_hashes, now.hands) if first else [],
        "undecided": [hand.seat for hand in now.hands if not hand.decision],
        "up_card": first and first.dealer_cards,
        "called_off": _write_reason(table.called_off),
    }


def _write_last_round(now: Snapshot, last: Round, hands: list[Hand]) -> dict[str, Any]:
    places = {hand.seat or 0: now.places[hand.player_id] for hand in hands}
    names = on_the_board({seat: place.display_name for seat, place in places.items()})
    return {
        "number": last.number,
        "state": last.state,
        "commitment": last.commitment,
        "server_seed": last.server_seed or None,
        "shuffle_version": last.shuffle_version,
        "pay_table": write_pay_table(hands[0].pay_table),
        "seed_hashes": last.seed_hashes,
        "left_out": last.left_out,
        "dealer_cards": last.dealer_cards.split(),
        "hands": [
            {"id": places[seat].pk, "name": translated(names[seat]), **_write_shown_hand(hand)}
            for seat, hand in zip(places, hands, strict=True)
        ],
    }


def _write_shown_hand(hand: Hand) -> dict[str, Any]:
    total = hand.total
    return {
        "seat": hand.seat,
        "client_seed": hand.client_seed,
        "cards": hand.cards.split(),
        "category": hand.category,
        "outcome": hand.outcome or None,
        "finished_by_house": hand.finished_by_house,
        "ante_cents": hand.unit_cents,
        "stake_cents": hand.stake_cents,
        "payout_cents": hand.payout_cents,
        "total_stake_cents": total.stake_cents,
        "total_payout_cents": total.payout_cents,
    }
