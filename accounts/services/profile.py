"""Opening an account with its wallet and starting money, and changing its time zone or language."""

from django.db import transaction

from accounts import ledger, starting_money
from accounts.models import User, Wallet
from accounts.services import time_outs


@transaction.atomic
def open_account(user: User) -> None:
    """Save `user`, and give them a wallet if they have none yet."""
    user.save()
    if Wallet.objects.get_or_create(player_id=user.pk)[1]:
        wallet = ledger.lock(user.pk)
        starting_money.lock()
        at = ledger.booking_time(wallet)
        ledger.post(wallet, [ledger.grant(user.pk, at)], at)
        time_outs.take_on_from_address(user.pk, user.email)


def set_time_zone(player_id: int, time_zone: str) -> None:
    """Save a time zone, unless the account has just been closed."""
    User.objects.filter(pk=player_id, is_active=True).update(time_zone=time_zone)


def set_language(player_id: int, language: str, browser_language: str) -> None:
    """Save a choice of language, which may be empty, unless the account has just been closed."""
    player = User.objects.filter(pk=player_id, is_active=True)
    player.update(language=language, browser_language=browser_language)
