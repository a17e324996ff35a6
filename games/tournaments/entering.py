"""Entering a tournament, and what a player should know first."""

from django.db import transaction
from django.utils import timezone

from accounts import ledger, limits, starting_money
from accounts.models import Wallet
from accounts.refusals import Refusal
from casino.common.money import brief_dollars
from games.tournaments.models import MOST_ENTRANTS, Entry, Tournament


class CannotEnter(Refusal):
    code = "cannot_enter"


def lock(tournament: Tournament) -> Tournament:
    """Lock a tournament for a change, before any wallet, and give it as it now is."""
    return Tournament.objects.select_for_update(no_key=True).get(pk=tournament.pk)


def check_is_open(tournament: Tournament) -> None:
    if tournament.has_ended:
        raise CannotEnter("This tournament has ended.")
    if tournament.entries.count() >= MOST_ENTRANTS:
        raise CannotEnter(f"This tournament is full, with {MOST_ENTRANTS} entrants.")


@transaction.atomic
def enter(tournament: Tournament, player_id: int) -> Entry:
    """Enter a player. Entering again changes nothing."""
    tournament = lock(tournament)
    if entry := tournament.entries.filter(player_id=player_id).first():
        if entry.removed_for:
            raise CannotEnter("The host has removed you from this tournament.")
        return entry
    check_is_open(tournament)
    # Under the wallet's lock, every hand of theirs is dealt clearly before this moment or after it.
    wallet = ledger.lock(player_id)
    limits.check_may_play(wallet)
    return tournament.entries.create(
        player_id=player_id,
        number=tournament.entries.count() + 1,
        entered_at=ledger.booking_time(wallet),
    )


def warning(tournament: Tournament, wallet: Wallet | None) -> str:
    """Say if a balance or a loss limit could run out before the last hand. None is a newcomer's."""
    needed_cents = tournament.hands * tournament.full_stake_cents
    balance_cents = wallet.balance_cents if wallet else starting_money.in_force().grant_cents
    shortfalls = []
    if balance_cents < needed_cents:
        shortfalls.append(
            f"you {'have' if wallet else 'start with'} {brief_dollars(balance_cents)}"
        )
    if wallet and (limit_cents := wallet.limit_cents()) is not None:
        room_cents = max(0, limit_cents - wallet.lost_cents(timezone.now()))
        if room_cents < needed_cents:
            shortfalls.append(f"your daily loss limit leaves {brief_dollars(room_cents)}")
    if not shortfalls:
        return ""
    return (
        f"These hands can stake {brief_dollars(needed_cents)} in all, and "
        f"{' and '.join(shortfalls)}. "
        "Unless you win some back, you will have to stop before the last hand."
    )
