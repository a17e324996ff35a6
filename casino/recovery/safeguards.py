"""What a restore must not undo, such as time-outs and passwords.

It is read from a database of any version, and kept in a file while that is replaced.
"""

import pickle
import time
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from enum import Enum
from pathlib import Path
from typing import Any, NamedTuple

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.conf import settings
from django.db import DatabaseError
from django.db.models import Max
from django.utils import timezone

from accounts import guest_keys
from accounts.models import (
    Action,
    Branding,
    Event,
    Exclusion,
    Installation,
    MemberInvitation,
    User,
    Wallet,
)
from accounts.services import operators
from casino import __version__
from casino.runtime import data_folder
from core import database
from games.models import Hand
from games.sharing.models import SharedHand
from games.tournaments.models import Departure

Row = dict[str, Any]
NEVER = datetime.min.replace(tzinfo=UTC)
NOTES_KEPT_FOR = timedelta(days=30)
_WALLET = (
    *("is_suspended", "timed_out_until"),
    *("loss_limit_cents", "next_limit_cents", "next_limit_at"),
)


class Topic(Enum):
    """A part of an account, with the events that show when it last changed."""

    LIMIT = (Action.LIMIT_SET,)
    SUSPENSION = (Action.SUSPENDED, Action.REINSTATED)
    NAMING = (Action.NAME_SHOWN, Action.NAME_HIDDEN)
    NAME_CLEARED = (Action.NAME_CLEARED,)
    NAME_LOCK = (Action.NAME_LOCKED, Action.NAME_UNLOCKED)
    ROLE = (Action.APPOINTED,)
    SIGN_IN = (
        *(Action.SIGN_IN_CHANGED, Action.SECOND_FACTOR_RESET),
        *(Action.ACCESS_RECOVERED, Action.GUEST_SIGNED_UP),
    )


class SignIn(NamedTuple):
    """Everything by which someone gets into an account."""

    username: str
    email: str
    password: str
    is_guest: bool
    guest_key_hash: str
    addresses: list[Row]
    authenticators: list[Row]


class Name(NamedTuple):
    display_name: str
    is_name_locked: bool
    named_to: str


@dataclass(frozen=True)
class Account:
    id: int
    date_joined: datetime
    last_login: datetime
    is_active: bool
    role: operators.Role
    sign_in: SignIn
    wallet: Wallet  # not saved, and with only the fields that limit play
    changed_at: dict[Topic, datetime]
    has_expired: bool  # as a guest who stayed away, which nobody chose
    site_last_dealt_at: datetime
    name: Name | None = None  # a database from before names could be locked has none

    @property
    def identity(self) -> str:
        return User(pk=self.id, date_joined=self.date_joined).identity

    def is_the_same_as(self, other: "Account") -> bool:
        """Say whether two accounts with one id are one account, as ids are reused after a restore.

        A password's hash is salted, so it tells too, when a rewind has moved the date.
        """
        password = self.sign_in.password
        return self.date_joined == other.date_joined or "" != password == other.sign_in.password

    def is_behind(self, other: "Account", topic: Topic) -> bool:
        """Say whether the other copy of this account is known to be the newer, on this topic.

        The log tells. Not every version logged every change, so later use settles a tie.
        """
        ours, theirs = (
            (each.changed_at[topic], each.last_login, each.site_last_dealt_at)
            for each in (self, other)
        )
        return ours < theirs


@dataclass(frozen=True)
class Safeguards:
    mark: str | None
    accounts: dict[int, Account]
    exclusions: dict[str, datetime]
    shared_links: set[str]
    hands_with_withdrawn_links: set[str]
    restored_at: set[datetime]
    last_dealt_at: datetime
    left_behind: tuple[Account, ...] = ()  # by earlier restores, whose backups lacked them
    departures: frozenset[tuple[str, int]] = frozenset()  # a tournament's code, and who left it
    withdrawn_invitations: frozenset[str] = frozenset()
    is_by_invitation: bool = False

    def with_those_left_behind(self, earlier: "Safeguards | None") -> "Safeguards":
        if not earlier:
            return self
        here = {account.identity for account in self.accounts.values()}
        withdrawn = self.hands_with_withdrawn_links | earlier.hands_with_withdrawn_links
        left_behind = tuple(each for each in earlier.left_behind if each.identity not in here)
        return replace(
            self,
            left_behind=left_behind,
            hands_with_withdrawn_links=withdrawn,
            departures=self.departures | earlier.departures,
            withdrawn_invitations=self.withdrawn_invitations | earlier.withdrawn_invitations,
        )


def read() -> Safeguards:
    try:
        last_dealt_at = Hand.objects.aggregate(at=Max("dealt_at"))["at"] or NEVER
    except DatabaseError:  # damage to the hands is no reason to lose a time-out
        last_dealt_at = timezone.now()
    installations = database.rows_of_any_version(Installation, "mark")
    sites = database.rows_of_any_version(Branding, "is_by_invitation")
    invitations = database.rows_of_any_version(MemberInvitation, "token_hash", "is_withdrawn")
    return Safeguards(
        mark=installations[0]["mark"] if installations else None,
        accounts={account.id: account for account in _accounts(last_dealt_at)},
        exclusions=dict(Exclusion.objects.values_list("address_hash", "until")),
        shared_links={row["token"] for row in database.rows_of_any_version(SharedHand, "token")},
        hands_with_withdrawn_links=_logged(Action.LINK_WITHDRAWN, "subject"),
        restored_at=_logged(Action.RESTORED, "made_at"),
        last_dealt_at=last_dealt_at,
        departures=_departures(),
        withdrawn_invitations=frozenset(
            row["token_hash"] for row in invitations if row["is_withdrawn"]
        ),
        is_by_invitation=any(row["is_by_invitation"] for row in sites),
    )


def _departures() -> frozenset[tuple[str, int]]:
    with suppress(DatabaseError):  # damage to these is no reason to lose a time-out
        if database.has_columns(Departure):
            return frozenset(
                Departure.objects.values_list("entry__tournament__code", "entry__player")
            )
    return frozenset()


def _logged(action: Action, field: str, **conditions: Any) -> set[Any]:
    return set(Event.objects.filter(action=action, **conditions).values_list(field, flat=True))


def _accounts(last_dealt_at: datetime) -> Iterable[Account]:
    addresses = _by_user(EmailAddress.objects.order_by("email"), "email", "verified", "primary")
    authenticators = _by_user(Authenticator.objects.order_by("type"), "type", "data", "created_at")
    wallets = {row.pop("pk"): Wallet(**row) for row in Wallet.objects.values("pk", *_WALLET)}
    users = database.rows_of_any_version(User, "id", "is_guest")
    guests = {row["id"] for row in users if row["is_guest"]}
    key_hashes = guest_keys.hashes_before_the_upgrade() | {
        str(row["id"]): row["guest_key_hash"]
        for row in database.rows_of_any_version(User, "id", "guest_key_hash")
    }
    names = {
        row.pop("id"): Name(**row)
        for row in database.rows_of_any_version(User, "id", *Name._fields)
    }
    changed_at = {topic: _last_events(topic) for topic in Topic}
    closed_by_the_house = _logged(Action.ACCOUNT_CLOSED, "player", actor=None)
    in_every_version = (
        *("username", "email", "password", "date_joined", "last_login"),
        *("is_active", "is_staff", "is_superuser"),
    )
    for user in User.objects.only(*in_every_version).order_by("pk"):
        yield Account(
            id=user.pk,
            date_joined=user.date_joined,
            last_login=user.last_login or NEVER,
            is_active=user.is_active,
            role=operators.role_of(user),
            sign_in=SignIn(
                username=user.username,
                email=user.email,
                password=user.password,
                is_guest=user.pk in guests,
                guest_key_hash=key_hashes.get(str(user.pk), ""),
                addresses=addresses[user.pk],
                authenticators=authenticators[user.pk],
            ),
            wallet=wallets.get(user.pk, Wallet()),
            changed_at={topic: changed_at[topic].get(user.pk, NEVER) for topic in Topic},
            has_expired=user.pk in guests and user.pk in closed_by_the_house,
            site_last_dealt_at=last_dealt_at,
            name=names.get(user.pk),
        )


def _by_user(rows: Any, *fields: str) -> defaultdict[int, list[Row]]:
    grouped = defaultdict(list)
    for row in rows.values("user", *fields):
        grouped[row.pop("user")].append(row)
    return grouped


def _last_events(topic: Topic) -> dict[int, datetime]:
    events = Event.objects.filter(action__in=topic.value)
    return dict(events.values_list("player").annotate(Max("made_at")))


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        """Find `Role` too in a note from a build of this version that had it in another module."""
        return operators.Role if name == "Role" else super().find_class(module, name)


@dataclass(frozen=True)
class Note:
    """Safeguards that a restore saves in the data folder while it replaces the database."""

    name: str

    @property
    def _path(self) -> Path:
        """Give the file, which is a working note that only the version that wrote it can read."""
        return Path(settings.CASINO_DATA_DIR, f"{self.name}-{__version__}.pickle")

    def read(self) -> Safeguards | None:
        if not self._path.exists():
            return None
        with self._path.open("rb") as file:
            safeguards: Safeguards = _Unpickler(file).load()
        return safeguards

    def write(self, safeguards: Safeguards) -> None:
        data_folder.write_durably(self._path, pickle.dumps(safeguards))

    def delete(self) -> None:
        self._path.unlink(missing_ok=True)


# What is to be carried over, so that a restore which is cut short can be run again.
TO_CARRY = Note("restore-to-carry")
# The accounts that a backup lacked, in case the next restore is of one that has them.
LEFT_BEHIND = Note("restore-left-behind")


def delete_old_notes() -> None:
    for path in settings.CASINO_DATA_DIR.glob("restore-*.pickle"):
        with suppress(FileNotFoundError):
            if time.time() - path.stat().st_mtime > NOTES_KEPT_FOR.total_seconds():
                path.unlink()
