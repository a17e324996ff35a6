"""Operators. Each role is a group, which the back office gives its permissions."""

from allauth.account.models import EmailAddress
from django.contrib.auth.models import Group
from django.db import models, transaction

from accounts import care, credentials, ledger
from accounts.events import By
from accounts.models import Action, User
from accounts.refusals import CannotBeDone


class Role(models.TextChoices):
    PLAYER = "player", "Not an operator"
    AUDITOR = "auditor"
    SUPPORT = "support"
    MANAGER = "manager"


def role_of(user: User) -> Role:
    if not user.is_staff:
        return Role.PLAYER
    held = {Role.MANAGER} if user.is_superuser else {group.name for group in user.groups.all()}
    return next((role for role in reversed(Role) if role in held), Role.PLAYER)


@transaction.atomic
def appoint(by: By, player_id: int, role: Role) -> None:
    """Nobody changes their own role, or acts once dismissed, so a manager always remains."""
    if by.actor:
        wallets = {pk: ledger.lock(pk) for pk in sorted({by.actor.pk, player_id})}
        if role_of(wallets[by.actor.pk].player) != Role.MANAGER:
            raise CannotBeDone("You are no longer a manager.")
    assign(by, care.lock(by, player_id).player, role)


def assign(by: By, user: User, role: Role) -> None:
    before = role_of(user)
    user.is_staff, user.is_superuser = role != Role.PLAYER, False
    user.save(update_fields=["is_staff", "is_superuser"])
    user.groups.set(Group.objects.filter(name=role))
    if role != before:
        by.log(Action.APPOINTED, user.pk, before={"role": before}, after={"role": role})


def confirm_address(user: User) -> None:
    """For someone who has shown that they hold the server's console."""
    if user.email:
        EmailAddress.objects.update_or_create(
            user=user, email=user.email, defaults={"verified": True, "primary": True}
        )


@transaction.atomic
def recover(user: User) -> None:
    """Make `user` a manager with no password, no second factor and no sign-in."""
    by = By(reason="casino recover")
    credentials.revoke_all(user)
    confirm_address(user)
    assign(by, user, Role.MANAGER)
    by.log(Action.ACCESS_RECOVERED, user.pk)
