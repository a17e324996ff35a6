"""The transfers that a hand calls for. Play makes them, and the audit looks for them."""

from uuid import UUID

from accounts.ledger import Entry
from accounts.models import TransferKind
from games.engine import Record, jackpot
from games.models import State

KINDS = STAKE, PAYOUT, REFUND = (TransferKind.STAKE, TransferKind.PAYOUT, TransferKind.REFUND)
SIDE_KINDS = SIDE_BET, SIDE_PRIZE = (TransferKind.SIDE_BET, TransferKind.SIDE_PRIZE)


def keys(hand_id: UUID) -> list[str]:
    return [f"hand:{hand_id}:{step}" for step in ("deal", "side", "side-prize", "bet", "close")]


def hand_id_in(key: str) -> UUID | None:
    match key.split(":"):
        case ["hand", hand_id, _]:
            try:
                return UUID(hand_id)
            except ValueError:
                pass
    return None


def for_the_deal(hand_id: UUID | str, hand: Record) -> list[Entry]:
    return [Entry(f"hand:{hand_id}:deal", STAKE, -hand.wager_cents)]


def for_the_side_bet(hand_id: UUID | str) -> list[Entry]:
    return [Entry(f"hand:{hand_id}:side", SIDE_BET, -jackpot.STAKE_CENTS)]


def for_the_side_prize(hand_id: UUID | str, payout_cents: int) -> list[Entry]:
    return [Entry(f"hand:{hand_id}:side-prize", SIDE_PRIZE, payout_cents)] if payout_cents else []


def for_the_side(hand_id: UUID | str, payout_cents: int) -> list[Entry]:
    return for_the_side_bet(hand_id) + for_the_side_prize(hand_id, payout_cents)


def for_the_raise(hand_id: UUID | str, hand: Record) -> list[Entry]:
    raise_cents = hand.stake_cents - hand.wager_cents
    return [Entry(f"hand:{hand_id}:bet", STAKE, -raise_cents)] if raise_cents else []


def for_the_ending(hand_id: UUID | str, state: str, hand: Record) -> list[Entry]:
    """Give the transfers that end a hand: any further stake, and then any payout or refund.

    A loss has no closing transfer. A payout and a refund share a key, so a hand cannot have both.
    At a shared table, the further stake was taken earlier, at the decision.
    """
    entries = for_the_raise(hand_id, hand) if hand.seat is None else []
    if hand.payout_cents:
        kind = REFUND if state == State.VOID else PAYOUT
        entries.append(Entry(f"hand:{hand_id}:close", kind, hand.payout_cents))
    return entries
