"""What may stop a bet: a suspension, a time-out, or the limit on a gaming day's net loss."""

from datetime import datetime, timedelta

from django.db import transaction

from accounts import ledger
from accounts.events import Actor, check_not_too_often
from accounts.models import Action, Wallet
from accounts.refusals import LimitReached, OverTheLimit, Suspended, TimedOut
from core import gaming_day

COOLING_OFF = timedelta(hours=24)
MAX_LIMIT_CENTS = 1_000_000_000_00


def check_may_play(wallet: Wallet) -> None:
    if wallet.timed_out_until and wallet.is_timed_out:
        raise TimedOut(wallet.timed_out_until)
    if wallet.is_suspended:
        raise Suspended


def check_loss(
    wallet: Wallet, bet_cents: int, least_cents: int, open_cents: int, now: datetime
) -> None:
    """Refuse a bet that could take the player past their daily loss limit.

    Each amount is the most that could be lost: `bet_cents` on this bet, `least_cents` on the game's
    smallest bet, and `open_cents` on the hands that are still open.
    """

    def fits(at: datetime) -> bool:
        limit_cents = wallet.limit_cents(at)
        return limit_cents is None or wallet.lost_cents(at) + open_cents + bet_cents <= limit_cents

    if fits(now):
        return
    limit_cents = wallet.limit_cents(now) or 0
    room_cents = max(0, limit_cents - wallet.lost_cents(now) - open_cents)
    midnight = gaming_day.end(now)
    later = sorted(at for at in (midnight, wallet.next_limit_at) if at and at > now)
    raise LimitReached(
        OverTheLimit(
            limit_cents=limit_cents,
            room_cents=room_cents,
            bet_cents=bet_cents,
            smallest_bet_cents=least_cents,
            open_hands_cents=open_cents,
            day_ends_at=midnight,
            lifts_at=next(filter(fits, later), None),
        )
    )


@transaction.atomic
def set_loss_limit(player_id: int, limit_cents: int | None) -> Wallet:
    """Set the daily loss limit, or remove it with None.

    A tighter limit holds at once. A looser one, or none, waits out the cooling-off.
    """
    wallet = ledger.lock(player_id)
    before, current = _terms(wallet), wallet.limit_cents()
    if wallet.is_loosening and limit_cents == wallet.next_limit_cents:
        return wallet  # asking for the same limit again does not restart the wait
    is_looser = current is not None and (limit_cents is None or limit_cents > current)
    starts_at = ledger.booking_time(wallet) + COOLING_OFF
    wallet.loss_limit_cents, wallet.next_limit_cents, wallet.next_limit_at = (
        (current, limit_cents, starts_at) if is_looser else (limit_cents, None, None)
    )
    # A player can always cancel a looser limit, or halve their own, which soon reaches its end.
    is_much_tighter = limit_cents is not None and (current is None or 2 * limit_cents <= current)
    if limit_cents != current and not is_much_tighter:
        check_not_too_often(player_id, Action.LIMIT_SET)
    wallet.save(update_fields=["loss_limit_cents", "next_limit_cents", "next_limit_at"])
    if (after := _terms(wallet)) != before:
        Actor(wallet.player).log(Action.LIMIT_SET, player_id, before=before, after=after)
    return wallet


@transaction.atomic
def keep_loss_limit(player_id: int) -> Wallet:
    """Cancel a looser limit that is waiting."""
    return set_loss_limit(player_id, ledger.lock(player_id).limit_cents())


@transaction.atomic
def tighten(actor: Actor, player_id: int, other: Wallet) -> bool:
    """Make the limit no looser than another wallet's, now or later. Say whether it changed."""

    def tightest(*limits_cents: int | None) -> int | None:
        return min((cents for cents in limits_cents if cents is not None), default=None)

    wallet = ledger.lock(player_id)
    before, both = _terms(wallet), (wallet, other)
    now_cents = tightest(*(each.limit_cents() for each in both))
    later_cents = tightest(*(each.limit_cents(each.next_limit_at) for each in both))
    waits = [each.next_limit_at for each in both if each.next_limit_at and each.is_loosening]
    wallet.loss_limit_cents = now_cents
    wallet.next_limit_cents, wallet.next_limit_at = (
        (None, None) if later_cents == now_cents else (later_cents, max(waits))
    )
    if (after := _terms(wallet)) != before:
        wallet.save(update_fields=["loss_limit_cents", "next_limit_cents", "next_limit_at"])
        actor.log(Action.LIMIT_SET, player_id, before=before, after=after)
    return after != before


def _terms(wallet: Wallet) -> dict[str, int | str | None]:
    coming_at = wallet.next_limit_at if wallet.is_loosening else None
    return {
        "limit_cents": wallet.limit_cents(),
        "next_limit_cents": (wallet.next_limit_cents or "no limit") if coming_at else None,
        "next_limit_at": coming_at.isoformat() if coming_at else None,
    }
