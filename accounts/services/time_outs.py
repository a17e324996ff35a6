"""Time-outs: breaks from play, which nothing shortens and which follow a proved address."""

import hashlib
from datetime import datetime, timedelta

from allauth.account.models import EmailAddress
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts import ledger
from accounts.events import Actor, check_not_too_often
from accounts.models import Action, Event, Exclusion, Wallet

MAX_DAYS = 1826  # five years


def counted_from(wallet: Wallet, is_added: bool) -> datetime:
    """Give the time from which the days of a new time-out request are counted.

    It is the ledger's booking time, so a clock that lags the books cannot shorten them.
    """
    now = ledger.booking_time(wallet)
    return max(now, wallet.timed_out_until or now) if is_added else now


@transaction.atomic
def begin(player_id: int, days: int, is_added: bool = False) -> Wallet:
    """Start a time-out of `days` from now or, if `is_added`, add them to one that is running."""
    wallet = ledger.lock(player_id)
    if wallet.is_timed_out:  # a first one is never refused
        check_not_too_often(player_id, Action.TIMED_OUT)
    until = counted_from(wallet, is_added) + timedelta(days=days)
    _extend(Actor(wallet.player), wallet, until, {"days_added" if is_added else "days": days})
    return tie_to_proved_address(player_id)


def running_end(wallet: Wallet) -> str:
    """Give the end of the running time-out as a form carries it, or an empty string."""
    return str(wallet.timed_out_until) if wallet.is_timed_out else ""


@transaction.atomic
def begin_once(player_id: int, days: int, seen_end: str) -> bool:
    """Start a time-out or add to one, unless its `running_end` is no longer what the player saw.

    So a double tap adds its days once.
    """
    if running_end(ledger.lock(player_id)) != seen_end:
        return False
    begin(player_id, days, is_added=bool(seen_end))
    return True


def end_if_asked_now(player_id: int, now: datetime) -> datetime:
    """Work out when a time-out would end if its future-dated requests had been made `now`."""
    ends: list[datetime] = []
    for event in Event.objects.filter(action=Action.TIMED_OUT, player=player_id).order_by("pk"):
        start, asked = min(event.made_at, now), event.after
        if "days" in asked:
            ends.append(start + timedelta(days=asked["days"]))
        elif "days_added" in asked:
            ends.append(max([start, *ends]) + timedelta(days=asked["days_added"]))
        else:
            ends.append(start + (datetime.fromisoformat(asked["timed_out_until"]) - event.made_at))
    return max(ends)


@transaction.atomic
def take_on_from_address(player_id: int, address: str) -> None:
    """Give the account any time-out that is tied to this address."""
    wallet = ledger.lock(player_id)
    if address and (known := Exclusion.objects.filter(pk=_digest_of_an_address(address)).first()):
        carry_over(Actor(reason="Carried over with the address"), wallet.pk, known.until)


@transaction.atomic
def tie_to_proved_address(player_id: int) -> Wallet:
    """Tie the account's time-out to its address, if its owner has confirmed that it is theirs."""
    wallet = ledger.lock(player_id)
    if wallet.timed_out_until and wallet.is_timed_out:
        for address in EmailAddress.objects.filter(user=player_id, verified=True):
            exclude(_digest_of_an_address(address.email), wallet.timed_out_until)
    return wallet


def is_tied_to(address: str) -> bool:
    running = Exclusion.objects.filter(until__gt=timezone.now())
    return running.filter(pk=_digest_of_an_address(address)).exists()


@transaction.atomic
def carry_over(actor: Actor, player_id: int, until: datetime | None) -> bool:
    """Make the player's time-out last until then at least. Say whether that lengthened it."""
    wallet, now = ledger.lock(player_id), timezone.now()
    if until is None or until <= max(now, wallet.timed_out_until or now):
        return False
    _extend(actor, wallet, until, {})
    return True


def exclude(digest: str, until: datetime) -> None:
    Exclusion.objects.get_or_create({"until": until}, pk=digest)
    Exclusion.objects.filter(pk=digest, until__lt=until).update(until=until)


def digest_of_an_account(identity: str) -> str:
    """Give the key of the exclusion for an account that a restore has lost."""
    return hashlib.sha256(identity.encode()).hexdigest()


def _digest_of_an_address(address: str) -> str:
    return salted_hmac("accounts.exclusion", address.lower(), algorithm="sha256").hexdigest()


def _extend(actor: Actor, wallet: Wallet, until: datetime, asked: dict[str, int]) -> None:
    """Extend a time-out to `until`, unless it already ends later, and log the change.

    A request is logged even if it changes nothing, since `end_if_asked_now` may need it.
    """
    so_far = wallet.timed_out_until if wallet.is_timed_out else None
    wallet.timed_out_until = until = max(until, so_far or until)
    if asked or until != so_far:
        wallet.save(update_fields=["timed_out_until"])
        before, after = ({"timed_out_until": at and at.isoformat()} for at in (so_far, until))
        actor.log(Action.TIMED_OUT, wallet.pk, before=before, after=after | asked)
