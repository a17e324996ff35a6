"""Operators. Each role is a group, which the back office gives its permissions."""

from django.contrib.auth.models import Group
from django.db import models, transaction

from accounts import credentials, email_addresses, operator_actions
from accounts.events import Actor
from accounts.models import Action, User
from accounts.opening import open_account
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


def operators_who_may(permission: str) -> list[User]:
    operators = User.objects.filter(is_staff=True, is_active=True, wallet__isnull=False).order_by(
        "pk"
    )
    return [
        each for each in operators if each.has_perm(permission) and not each.is_suspended_operator
    ]


@transaction.atomic
def appoint(actor: Actor, player_id: int, role: Role) -> None:
    """Change a player's role, on a manager's behalf.

    Nobody changes their own role, or acts once dismissed, so a manager always remains.
    """
    player = operator_actions.lock(actor, player_id).player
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
    operator_actions.set_suspended(actor, user.pk, False)
    actor.log(Action.ACCESS_RECOVERED, user.pk)
