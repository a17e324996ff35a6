"""What an operator can do for a player. Each is one transaction, with its event."""

from allauth.mfa.models import Authenticator
from django.db import transaction

from accounts import ledger
from accounts.events import Actor
from accounts.models import Action, Transfer, TransferKind, User, Wallet
from accounts.refusals import CannotBeDone
from casino.common.money import dollars

MAX_ADJUSTMENT_CENTS = 1_000_000_00


def reason_not_allowed(operator: User | None, player: User) -> str | None:
    if player == operator:
        return "This is your own account, so another operator must look after it."
    if not player.is_active:
        return "This account is closed."
    if player.is_staff and operator and not operator.has_perm("accounts.appoint_user"):
        return "This is an operator’s account, so a manager must look after it."
    return None


def lock(actor: Actor, player_id: int) -> Wallet:
    """Lock and return a player's wallet, or refuse if this operator may not look after them.

    The operator's own wallet is locked too, so that two managers cannot each remove the other.
    """
    both = {player_id, actor.user.pk if actor.user else player_id}
    wallets = {pk: ledger.lock(pk) for pk in sorted(both)}
    if actor.user and wallets[actor.user.pk].player.is_suspended_operator:
        raise CannotBeDone("Your own account is suspended.")
    wallet = wallets[player_id]
    if reason := reason_not_allowed(actor.user, wallet.player):
        raise CannotBeDone(reason)
    return wallet


@transaction.atomic
def adjust(actor: Actor, player_id: int, amount_cents: int, nonce: str) -> None:
    """Credit a player's balance, or debit it if the amount is negative.

    The nonce comes with the form, so the same form sent twice moves money once.
    """
    wallet, key = lock(actor, player_id), f"adjust:{nonce}"
    if earlier := Transfer.objects.filter(key=key).first():
        if (earlier.wallet_id, earlier.amount_cents) == (player_id, amount_cents):
            return
        raise CannotBeDone(
            "That form had already made an adjustment. Check the statement, then send this one."
        )
    if wallet.balance_cents + amount_cents < 0:
        held, debit = dollars(wallet.balance_cents), dollars(-amount_cents)
        raise CannotBeDone(f"The player has {held}, which does not cover a debit of {debit}.")
    before = {"balance_cents": wallet.balance_cents}
    entry = ledger.Entry(key, TransferKind.ADJUSTMENT, amount_cents)
    ledger.post(wallet, [entry], ledger.booking_time(wallet))
    actor.log(Action.ADJUSTED, player_id, key, before, {"balance_cents": wallet.balance_cents})


@transaction.atomic
def set_suspended(actor: Actor, player_id: int, is_suspended: bool) -> None:
    wallet = lock(actor, player_id)
    if wallet.is_suspended != is_suspended:
        wallet.is_suspended = is_suspended
        wallet.save(update_fields=["is_suspended"])
        actor.log(
            Action.SUSPENDED if is_suspended else Action.REINSTATED,
            player_id,
            before={"suspended": not is_suspended},
            after={"suspended": is_suspended},
        )


@transaction.atomic
def reset_second_factor(actor: Actor, player_id: int) -> None:
    lock(actor, player_id)
    deleted, _ = Authenticator.objects.filter(user_id=player_id).delete()
    if deleted:
        actor.log(
            Action.SECOND_FACTOR_RESET,
            player_id,
            before={"second_factor": True},
            after={"second_factor": False},
        )


@transaction.atomic
def repair_wallet(actor: Actor, player_id: int) -> None:
    wallet = lock(actor, player_id)
    before = {"balance_cents": wallet.balance_cents}
    ledger.repair(wallet)
    after = {"balance_cents": wallet.balance_cents}
    actor.log(Action.WALLET_REPAIRED, player_id, before=before, after=after)
