"""A player who has run out of play money gets more, once a day."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import ledger, selectors, starting_money
from accounts.models import Wallet
from accounts.refusals import Refusal, format_time
from accounts.services import limits
from core.money import brief_dollars

INTERVAL = timedelta(hours=24)


class RefillNotDue(Refusal):
    code = "refill_not_due"


def reason_not_due(wallet: Wallet) -> str | None:
    """Say why a refill would be refused just now, or give None if one is due.

    Nothing offers a refill without asking this first.
    """
    try:
        limits.check_may_play(wallet)
    except Refusal as refusal:
        return str(refusal)
    if wallet.balance_cents >= starting_money.REFILL_BELOW_CENTS:
        threshold = brief_dollars(starting_money.REFILL_BELOW_CENTS)
        return _("You can refill when your balance is under %(amount)s.") % {"amount": threshold}
    if wallet.refilled_at and timezone.now() < wallet.refilled_at + INTERVAL:
        next_at = format_time(wallet.refilled_at + INTERVAL)
        return _("You can refill once in 24 hours: next on %(time)s.") % {"time": next_at}
    if games := selectors.open_games(wallet.pk):
        return _("Finish your open hand of %(games)s before you refill.") % {"games": games}
    return None


@transaction.atomic
def refill(player_id: int) -> Wallet:
    wallet = ledger.lock(player_id)
    limits.check_may_play(wallet)
    if reason := reason_not_due(wallet):
        raise RefillNotDue(reason)
    starting_money.lock()
    wallet.refilled_at, at = timezone.now(), ledger.booking_time(wallet)
    wallet.save(update_fields=["refilled_at"])
    ledger.post(wallet, [ledger.refill(player_id, wallet.balance_cents, at)], at)
    return wallet
