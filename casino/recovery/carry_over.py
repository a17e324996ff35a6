"""Carry time-outs, limits, closures and sign-ins over from the database that a restore replaces.

Below, `was` is an account as the backup has it, and `now` as the replaced database had it.
"""

import secrets
from collections import defaultdict
from dataclasses import replace

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.db import IntegrityError, transaction

from accounts.events import Actor
from accounts.models import Action, Audience, Branding, MemberInvitation, User
from accounts.services import (
    closure,
    installation,
    invitations,
    limits,
    names,
    operators,
    time_outs,
)
from accounts.services.operators import Role
from accounts.services.profile import open_account
from casino.recovery import safeguards
from casino.recovery.safeguards import LEFT_BEHIND, Account, Safeguards, SignIn, Topic
from games.sharing.models import SharedHand
from games.sharing.services import withdraw
from games.tournaments import services as tournament_services
from games.tournaments.models import Entry

NOTHING_TO_CARRY_FROM = (
    "The database was empty or unreadable, so time-outs, limits, passwords, roles and closed "
    "accounts are as the backup has them. If the site ran on after it was made, tell your players."
)
NAMES_LISTED = 20
_ACTOR = Actor(reason="Carried over a restore")


def apply(replaced: Safeguards) -> list[str]:
    """Carry over what has changed since the backup, and give the lines that say what was."""
    backup = safeguards.read()
    restored = backup.accounts
    known = (*replaced.accounts.values(), *replaced.left_behind)
    pairs = [
        (restored[now.id], now)
        for now in known
        if now.id in restored and now.is_the_same_as(restored[now.id])
    ]
    found = {now.identity for _, now in pairs}
    left_behind = tuple(now for now in known if now.identity not in found)
    LEFT_BEHIND.write(replace(replaced, accounts={}, left_behind=left_behind))
    if not pairs and replaced.mark != installation.current().mark:
        return ["The database that was replaced was another site’s, so nothing was carried over."]
    return _CarryOver(replaced, backup, pairs).run()


class _CarryOver:
    def __init__(
        self, replaced: Safeguards, backup: Safeguards, pairs: list[tuple[Account, Account]]
    ) -> None:
        self.replaced = replaced
        # It had all that the backup has, unless it is older, or was itself restored since.
        self.had_it_all = (
            replaced.restored_at <= backup.restored_at
            and replaced.last_dealt_at >= backup.last_dealt_at
        )
        self.pairs = [(was, now) for was, now in pairs if was.is_active]
        self.matched = {now.id for _, now in pairs}
        found = {now.identity for _, now in pairs}
        self.lacking = [now for now in replaced.accounts.values() if now.identity not in found]
        self.successors = [now for now in replaced.accounts.values() if _can_manage(now)]
        self.carried: defaultdict[str, list[str]] = defaultdict(list)

    def run(self) -> list[str]:
        for user in User.objects.filter(wallet=None):  # made in a shell, and never signed in
            open_account(user)
        # Closures come first, as they free names and addresses that others may have taken since.
        for was, now in self.pairs:
            self._carry_restrictions(was, now)
        for was, now in self.pairs:
            if now.is_active and was.sign_in != now.sign_in:
                self._carry_sign_in(was, now)
            if now.is_active:
                self._carry_name(was, now)
        self._carry_exclusions()
        self._withdraw_links()
        self._carry_departures()
        self._carry_invitations()
        if not any(map(_can_manage, safeguards.read().accounts.values())):
            self._appoint_managers()
        return self._describe()

    def _carry_restrictions(self, was: Account, now: Account) -> None:
        name = was.sign_in.username if now.is_active else f"player {was.id}"
        if time_outs.carry_over(_ACTOR, was.id, now.wallet.timed_out_until):
            self.carried["Time-outs"].append(name)
        if was.role == Role.MANAGER and not self.successors:
            return  # nobody could take their place
        is_lower = now.role != Role.MANAGER and was.role not in (Role.PLAYER, now.role)
        if is_lower and not (now.is_active and now.is_behind(was, Topic.ROLE)):
            # Only a manager had every power that their new role gives.
            left = now.role if was.role == Role.MANAGER else Role.PLAYER
            operators.assign(_ACTOR, User.objects.get(pk=was.id), left)
            self.carried["Roles taken away"].append(name)
        if now.has_expired:
            return
        if not now.is_active:
            closure.close(was.id, Actor(User.objects.get(pk=was.id), _ACTOR.reason))
            self.carried["Closed accounts"].append(name)
            return
        if not now.is_behind(was, Topic.LIMIT) and limits.tighten(_ACTOR, was.id, now.wallet):
            self.carried["Tighter limits"].append(name)
        is_suspended_since = now.wallet.is_suspended and not was.wallet.is_suspended
        if is_suspended_since and not now.is_behind(was, Topic.SUSPENSION):
            operators.set_suspended(_ACTOR, was.id, True)
            self.carried["Suspensions"].append(name)

    def _carry_sign_in(self, was: Account, now: Account) -> None:
        if now.is_behind(was, Topic.SIGN_IN):
            return
        old, new = was.sign_in, now.sign_in
        is_logged = now.changed_at[Topic.SIGN_IN] > was.changed_at[Topic.SIGN_IN]
        if new.is_guest and not new.guest_key_hash and not is_logged:
            new = new._replace(guest_key_hash=old.guest_key_hash)  # it only never knew their key
        if new == old:
            return
        try:
            _set_sign_in(was.id, new)
        except IntegrityError:  # another account of the backup has that name or address
            new = new._replace(username=old.username, email=old.email, addresses=old.addresses)
            _set_sign_in(was.id, new)
            self.carried["Not carried, as the new name or address is taken"].append(old.username)
        changes = {
            "Guests who signed up": old.is_guest and not new.is_guest,
            "Guests’ keys": new.is_guest and new.guest_key_hash != old.guest_key_hash,
            "Newer passwords": new.password != old.password,
            "Newer addresses": new.addresses != old.addresses,
            "Newer second factors": new.authenticators not in ([], old.authenticators),
            "Second factors removed": bool(old.authenticators) and not new.authenticators,
        }
        for title in filter(changes.get, changes):
            self.carried[title].append(new.username)

    def _carry_exclusions(self) -> None:
        for digest, until in self.replaced.exclusions.items():
            time_outs.exclude(digest, until)
        for now in self.lacking:
            if now.wallet.timed_out_until and now.wallet.is_timed_out:
                digest = time_outs.digest_of_an_account(now.identity)
                time_outs.exclude(digest, now.wallet.timed_out_until)
                title = (
                    "Time-outs of accounts that it lacks, on their browsers and proved addresses"
                )
                self.carried[title].append(now.sign_in.username)

    def _withdraw_links(self) -> None:
        """Withdraw each link that the replaced database once had, and had no longer."""
        for link in SharedHand.objects.select_related("hand"):
            had_it = self.had_it_all or str(link.pk) in self.replaced.hands_with_withdrawn_links
            is_gone = link.token not in self.replaced.shared_links
            if had_it and is_gone and link.hand.player_id in self.matched:
                withdraw(_ACTOR, link.hand)
                self.carried["Links withdrawn"].append(f"hand {link.pk}")

    def _carry_departures(self) -> None:
        """Keep those who had left a tournament out of it, if it has not ended."""
        for code, player_id in sorted(self.replaced.departures):
            entries = Entry.objects.filter(tournament__code=code, player=player_id, removed_for="")
            entry = entries.first() if player_id in self.matched else None
            if entry and tournament_services.leave(entry.tournament, player_id, _ACTOR):
                self.carried["Tournaments left"].append(entry.player.username)

    def _carry_name(self, was: Account, now: Account) -> None:
        """Keep a name out of the club, and keep the one that an operator has cleared or locked."""
        if not (was.name and now.name):
            return
        is_hidden = now.name.named_to == Audience.NOBODY != was.name.named_to
        if is_hidden and not now.is_behind(was, Topic.NAMING):
            names.hide_from_the_club(_ACTOR, was.id)
            self.carried["No longer named in the club"].append(now.sign_in.username)
        is_cleared, is_lock_newer = (
            now.changed_at[topic] > was.changed_at[topic]
            for topic in (Topic.NAME_CLEARED, Topic.NAME_LOCK)
        )
        if is_cleared:
            names.clear(_ACTOR, was.id)
        if is_cleared or is_lock_newer:
            User.objects.filter(pk=was.id).update(display_name=now.name.display_name)
            names.set_locked(_ACTOR, was.id, now.name.is_name_locked)
            self.carried["Names cleared, locked or unlocked"].append(now.sign_in.username)

    def _carry_invitations(self) -> None:
        working = MemberInvitation.objects.filter(is_withdrawn=False)
        for invitation in working.filter(token_hash__in=self.replaced.withdrawn_invitations):
            invitations.withdraw(_ACTOR, invitation)
            self.carried["Invitations withdrawn"].append(f"number {invitation.pk}")
        if self.replaced.is_by_invitation and not Branding.current().is_by_invitation:
            invitations.set_by_invitation(_ACTOR, True)
            self.carried["Who may sign up"].append("only those who are invited")

    def _appoint_managers(self) -> None:
        """Appoint the replaced database's managers, as none of the backup's is left."""
        for now in self.successors:
            user = User.objects.filter(pk=now.id, is_active=True).first()
            if now in self.lacking or not user:
                user = _open_again(now)
            if not user.is_guest:
                operators.assign(_ACTOR, user, Role.MANAGER)
                operators.set_suspended(_ACTOR, user.pk, False)
                how = " (a new account, to sign in to as before)" * (now in self.lacking)
                self.carried["Managers, so that the site has one"].append(user.username + how)

    def _describe(self) -> list[str]:
        lines = [f"- {title}: {_some_of(which)}" for title, which in self.carried.items()]
        heading = "Carried over from the database that was replaced:"
        lines = [heading, *lines] if lines else ["There was no change to carry over."]
        if lost := [now.sign_in.username for now in self.lacking if _is_lost(now)]:
            lines.append(f"Accounts that are gone, as the backup lacks them: {_some_of(lost)}")
        return lines


def _is_lost(now: Account) -> bool:
    """Say whether an open account's name and password now lead to none, as a manager's still do."""
    same = User.objects.filter(username=now.sign_in.username, password=now.sign_in.password)
    return now.is_active and not same.exists()


def _can_manage(account: Account) -> bool:
    return account.is_active and account.role == Role.MANAGER and not account.wallet.is_suspended


@transaction.atomic
def _set_sign_in(user_id: int, sign_in: SignIn) -> None:
    columns = sign_in._asdict()
    addresses, authenticators = columns.pop("addresses"), columns.pop("authenticators")
    EmailAddress.objects.filter(user=user_id).delete()
    EmailAddress.objects.bulk_create(EmailAddress(user_id=user_id, **row) for row in addresses)
    Authenticator.objects.filter(user=user_id).delete()
    Authenticator.objects.bulk_create(
        Authenticator(user_id=user_id, **row) for row in authenticators
    )
    User.objects.filter(pk=user_id).update(**columns)
    _ACTOR.log(Action.SIGN_IN_CHANGED, user_id)


def _open_again(now: Account) -> User:
    """Open a new account for a manager whom the backup lacks, to sign in to as before."""
    user = User(username=f"manager-{secrets.token_hex(3)}")
    open_account(user)
    sign_in = now.sign_in
    if User.objects.known_as(sign_in.username):
        sign_in = sign_in._replace(username=user.username)
    if sign_in.email and User.objects.known_as(sign_in.email):
        sign_in = sign_in._replace(email="", addresses=[])
    _set_sign_in(user.pk, sign_in)
    time_outs.carry_over(_ACTOR, user.pk, now.wallet.timed_out_until)
    limits.tighten(_ACTOR, user.pk, now.wallet)
    return User.objects.get(pk=user.pk)


def _some_of(names: list[str]) -> str:
    more = f" and {len(names) - NAMES_LISTED:,} more" if names[NAMES_LISTED:] else ""
    return ", ".join(names[:NAMES_LISTED]) + more
