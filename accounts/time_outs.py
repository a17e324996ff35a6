"""A break from play. Nothing shortens one, and it follows the player's address."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts import ledger
from accounts.events import By
from accounts.models import Action, Exclusion, Wallet

MAX_DAYS = 1826  # five years


@transaction.atomic
def begin(player_id: int, days: int) -> Wallet:
    wallet = ledger.lock(player_id)
    _extend(By(wallet.player), wallet, timezone.now() + timedelta(days=days))
    return tie_to_address(player_id, wallet.player.email)


@transaction.atomic
def tie_to_address(player_id: int, address: str) -> Wallet:
    """The account and the address each take on the other's time-out, if that is the longer."""
    wallet = ledger.lock(player_id)
    if not address:
        return wallet
    digest = salted_hmac("accounts.exclusion", address.lower(), algorithm="sha256").hexdigest()
    if known := Exclusion.objects.filter(pk=digest, until__gt=timezone.now()).first():
        _extend(By(reason="Carried over with the address"), wallet, known.until)
    if wallet.is_timed_out:
        Exclusion.objects.update_or_create({"until": wallet.timed_out_until}, pk=digest)
    return wallet


def _extend(by: By, wallet: Wallet, until: datetime) -> None:
    so_far = wallet.timed_out_until if wallet.is_timed_out else None
    if so_far is None or until > so_far:
        wallet.timed_out_until = until
        wallet.save(update_fields=["timed_out_until"])
        before, after = ({"timed_out_until": at and at.isoformat()} for at in (so_far, until))
        by.log(Action.TIMED_OUT, wallet.pk, before=before, after=after)
