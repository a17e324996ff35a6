"""Operators: their roles, and what they can do for a player. Each action logs its event."""

from allauth.mfa.models import Authenticator
from django.contrib.auth.models import Group
from django.db import models, transaction

from accounts import ledger, signals
from accounts.events import Actor
from accounts.models import Action, Transfer, TransferKind, User, Wallet
from accounts.refusals import CannotBeDone
from accounts.services import credentials, email_addresses
from accounts.services.profile import open_account
from core.money import dollars

MAX_ADJUSTMENT_CENTS = 1_000_000_00


class Role(models.TextChoices):
    PLAYER = "player", "Not an operator"
    AUDITOR = "auditor"
    SUPPORT = "support"
    MANAGER = "manager"


class DebitNotCovered(CannotBeDone):
    pass


def role_of(user: User) -> Role:
    if not user.is_staff:
        return Role.PLAYER
    held = {Role.MANAGER} if user.is_superuser else {group.name for group in user.groups.all()}
    return next((role for role in reversed(Role) if role in held), Role.PLAYER)


def operators_who_may(permission: str) -> list[User]:
    operators = User.objects.filter(is_staff=True, is_active=True, wallet__isnull=False)
    allowed = (each for each in operators.order_by("pk") if each.has_perm(permission))
    return [each for each in allowed if not each.is_suspended_operator]


def reason_not_allowed(operator: User | None, player: User) -> str | None:
    if player == operator:
        return "This is your own account, so another operator must look after it."
    if not player.is_active:
        return "This account is closed."
    if player.is_staff and operator and not operator.has_perm("accounts.appoint_user"):
        return "This is an operator’s account, so a manager must look after it."
    return None


def lock_player(actor: Actor, player_id: int) -> Wallet:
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
    wallet, key = lock_player(actor, player_id), f"adjust:{nonce}"
    if earlier := Transfer.objects.filter(key=key).first():
        if (earlier.wallet_id, earlier.amount_cents) == (player_id, amount_cents):
            return
        raise CannotBeDone(
            "That form had already made an adjustment. Check the statement, then send this one."
        )
    if wallet.balance_cents + amount_cents < 0:
        held, debit = dollars(wallet.balance_cents), dollars(-amount_cents)
        raise DebitNotCovered(f"The player has {held}, which does not cover a debit of {debit}.")
    before = {"balance_cents": wallet.balance_cents}
    entry = ledger.Entry(key, TransferKind.ADJUSTMENT, amount_cents)
    ledger.post(wallet, [entry], ledger.booking_time(wallet))
    actor.log(Action.ADJUSTED, player_id, key, before, {"balance_cents": wallet.balance_cents})


@transaction.atomic
def set_suspended(actor: Actor, player_id: int, is_suspended: bool) -> None:
    wallet = lock_player(actor, player_id)
    if wallet.is_suspended != is_suspended:
        wallet.is_suspended = is_suspended
        wallet.save(update_fields=["is_suspended"])
        actor.log(
            Action.SUSPENDED if is_suspended else Action.REINSTATED,
            player_id,
            before={"suspended": not is_suspended},
            after={"suspended": is_suspended},
        )
        announce_a_changed_name(player_id)  # no board shows a suspended player's


def announce_a_changed_name(player_id: int) -> None:
    """Tell of it after the commit, as a table's lock would have had to come before the wallet's."""
    transaction.on_commit(lambda: signals.name_changed.send(None, player_id=player_id), robust=True)


@transaction.atomic
def reset_second_factor(actor: Actor, player_id: int) -> None:
    lock_player(actor, player_id)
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
    wallet = lock_player(actor, player_id)
    before = {"balance_cents": wallet.balance_cents}
    ledger.repair(wallet)
    after = {"balance_cents": wallet.balance_cents}
    actor.log(Action.WALLET_REPAIRED, player_id, before=before, after=after)


@transaction.atomic
def appoint(actor: Actor, player_id: int, role: Role) -> None:
    """Change a player's role, on a manager's behalf.

    Nobody changes their own role, or acts once dismissed, so a manager always remains.
    """
    player = lock_player(actor, player_id).player
    if actor.user and role_of(User.objects.get(pk=actor.user.pk)) != Role.MANAGER:
        raise CannotBeDone("You are no longer a manager.")
    assign(actor, player, role)


def assign(actor: Actor, user: User, role: Role) -> None:
    if user.is_guest and role != Role.PLAYER:
        raise CannotBeDone("A guest cannot be an operator. They must sign up first.")
    before = role_of(user)
    user.is_staff, user.is_superuser = role != Role.PLAYER, False
    user.save(update_fields=["is_staff", "is_superuser"])
    user.groups.set(Group.objects.filter(name=role))
    if role != before:
        actor.log(Action.APPOINTED, user.pk, before={"role": before}, after={"role": role})


@transaction.atomic
def recover(user: User) -> None:
    """Make `user` a manager with no password, second factor, sign-in or suspension."""
    actor = Actor(reason="casino recover")
    open_account(user)  # a user who was made in the shell has no wallet yet
    credentials.revoke_all(user)
    email_addresses.confirm(user)
    assign(actor, user, Role.MANAGER)
    set_suspended(actor, user.pk, False)
    actor.log(Action.ACCESS_RECOVERED, user.pk)
