"""Entering, leaving and hosting a tournament. Its prizes are paid in `prizes.py`."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import ledger, starting_money
from accounts.events import Actor
from accounts.models import Action, Wallet
from accounts.refusals import CannotBeDone, Refusal
from accounts.services import limits
from core.money import brief_dollars
from games.models import Game
from games.tournaments import selectors
from games.tournaments.models import (
    MOST_ENTRANTS,
    MOST_MINUTES,
    Departure,
    Entry,
    Stage,
    Tournament,
)


class CannotEnter(Refusal):
    code = "cannot_enter"


class NotAnEntrant(Refusal):
    code = "not_found"

    def __init__(self) -> None:
        super().__init__(_("You are not in this tournament."))


def lock(tournament: Tournament) -> Tournament:
    """Lock a tournament for a change, before any wallet, and give it as it now is."""
    return Tournament.objects.select_for_update(no_key=True).get(pk=tournament.pk)


def why_unplayable(tournament: Tournament) -> str:
    """Say why no hand can be dealt at a tournament's bet just now, if that is so."""
    game = Game.objects.select_related("pay_table").get(slug=tournament.game)
    if not game.is_open:
        return _(
            "%(game)s is closed for now, so nobody can enter this tournament or start a hand in it."
        ) % {"game": game}
    if tournament.wager._replace(lines=1) not in game.rules.wagers(game.pay_table.read()):
        return _(
            "%(game)s no longer takes %(bet)s, "
            "so nobody can enter this tournament or start a hand in it."
        ) % {"game": game, "bet": tournament.bet_in_words}
    return ""


def check_is_open(tournament: Tournament) -> None:
    """Refuse if a tournament takes no entries."""
    if tournament.has_ended:
        raise CannotEnter(_("This tournament has ended."))
    if tournament.entries.count() >= MOST_ENTRANTS:
        message = ngettext(
            "This tournament is full, with %(most)s entrant.",
            "This tournament is full, with %(most)s entrants.",
            MOST_ENTRANTS,
        )
        raise CannotEnter(message % {"most": MOST_ENTRANTS})
    if reason := why_unplayable(tournament):
        raise CannotEnter(reason)


@transaction.atomic
def enter(tournament: Tournament, player_id: int) -> Entry:
    """Enter a player. Entering again changes nothing."""
    tournament = lock(tournament)
    if entry := tournament.entries.filter(player_id=player_id).first():
        if entry.removed_for:
            raise CannotEnter(_("The host has removed you from this tournament."))
        if entry.has_left:
            raise CannotEnter(_("You have left this tournament, and cannot enter it again."))
        return entry
    check_is_open(tournament)
    # Under the wallet's lock, every hand of theirs is dealt clearly before this moment or after it.
    wallet = ledger.lock(player_id)
    limits.check_may_play(wallet)
    is_for_later = tournament.stage is Stage.WAITING and tournament.starts_at
    return tournament.entries.create(
        player_id=player_id,
        number=tournament.entries.count() + 1,
        entered_at=ledger.booking_time(wallet),
        chosen_at=None if is_for_later else timezone.now(),
    )


def choose(tournament: Tournament, player_id: int) -> None:
    """Have the game's page follow this tournament. It changes nothing about where hands count."""
    tournament.entries.filter(player_id=player_id).update(chosen_at=timezone.now())


@transaction.atomic
def leave(tournament: Tournament, player_id: int, actor: Actor | None = None) -> bool:
    """Take a player out for good. They keep their score, and a hand already dealt still counts.

    Leaving again, or after the end, changes nothing and gives False.
    """
    tournament = lock(tournament)
    if not (entry := tournament.entries.filter(player_id=player_id, removed_for="").first()):
        raise NotAnEntrant
    if entry.has_left or tournament.has_ended:
        return False
    now = ledger.booking_time(ledger.lock(player_id))
    # Even if the clock has been set back, they leave after their last turn.
    dealt = selectors.turns_of(entry).values_list("dealt_at", flat=True)
    left_at = max([now, *(at + timedelta(microseconds=1) for at in dealt)])
    Departure.objects.create(entry=entry, left_at=left_at)
    (actor or Actor(entry.player)).log(Action.ENTRANT_LEFT, player_id, tournament.code)
    return True


def shortfall_warning(tournament: Tournament, wallet: Wallet | None) -> str:
    """Say if a balance or a loss limit could run out before the last hand. None is a newcomer's."""
    needed_cents = tournament.hands * tournament.full_stake_cents
    balance_cents = wallet.balance_cents if wallet else starting_money.in_force().grant_cents
    room_cents = needed_cents
    if wallet and (limit_cents := wallet.limit_cents()) is not None:
        room_cents = max(0, limit_cents - wallet.lost_cents(timezone.now()))
    is_short, is_limited = balance_cents < needed_cents, room_cents < needed_cents
    if is_short and is_limited:
        shortfall = _(
            "These hands can stake %(needed)s in all, "
            "and you have %(balance)s and your daily loss limit leaves %(room)s."
        )
    elif is_limited:
        shortfall = _(
            "These hands can stake %(needed)s in all, and your daily loss limit leaves %(room)s."
        )
    elif is_short and wallet:
        shortfall = _("These hands can stake %(needed)s in all, and you have %(balance)s.")
    elif is_short:
        shortfall = _("These hands can stake %(needed)s in all, and you start with %(balance)s.")
    else:
        return ""
    amounts = {
        "needed": brief_dollars(needed_cents),
        "balance": brief_dollars(balance_cents),
        "room": brief_dollars(room_cents),
    }
    outlook = _("Unless you win some back, you will have to stop before the last hand.")
    return f"{shortfall % amounts} {outlook}"


@transaction.atomic
def create(actor: Actor, tournament: Tournament) -> None:
    if tournament.starts_at:
        tournament.ends_at = tournament.starts_at + timedelta(minutes=tournament.minutes)
    tournament.save()
    terms = {"name": tournament.name, "game": tournament.game, "hands": tournament.hands}
    prizes = {"prizes_cents": sum(tournament.prizes_cents)}
    actor.log(Action.TOURNAMENT_MADE, subject=tournament.code, after=terms | prizes)


@transaction.atomic
def set_listed(actor: Actor, tournament: Tournament, is_listed: bool) -> None:
    tournament = lock(tournament)
    if tournament.has_ended:
        raise CannotBeDone("It has ended, so it is not in the lobby.")
    if tournament.is_listed != is_listed:
        tournament.is_listed = is_listed
        tournament.save(update_fields=["is_listed"])
        before, after = {"listed": not is_listed}, {"listed": is_listed}
        actor.log(Action.TOURNAMENT_LISTED, subject=tournament.code, before=before, after=after)


@transaction.atomic
def start(actor: Actor, tournament: Tournament) -> None:
    tournament, now = lock(tournament), timezone.now()
    if tournament.stage is not Stage.WAITING:
        raise CannotBeDone("It has already started, or ended.")
    _retime(actor, tournament, now, now + timedelta(minutes=tournament.minutes))


@transaction.atomic
def extend(actor: Actor, tournament: Tournament, minutes: int, from_minutes: int) -> None:
    """Add time. `from_minutes` is the length that the host saw, so a double click adds it once."""
    tournament = lock(tournament)
    if tournament.has_ended:
        # Otherwise hands played since would begin to count, and their players have seen them.
        raise CannotBeDone("It has ended, so it cannot be extended.")
    _check_length(tournament, from_minutes)
    if tournament.minutes + minutes > MOST_MINUTES:
        raise CannotBeDone("A tournament lasts at most seven days.")
    tournament.minutes += minutes
    ends_at = tournament.ends_at and tournament.ends_at + timedelta(minutes=minutes)
    _retime(actor, tournament, tournament.starts_at, ends_at)


@transaction.atomic
def end(actor: Actor, tournament: Tournament, from_minutes: int | None = None) -> None:
    """End it now, unless it has been extended from the length that the host saw."""
    tournament, now = lock(tournament), timezone.now()
    if tournament.has_ended:
        raise CannotBeDone("It has already ended.")
    _check_length(tournament, from_minutes)
    _retime(actor, tournament, min(tournament.starts_at or now, now), now)


def _check_length(tournament: Tournament, seen_minutes: int | None) -> None:
    if seen_minutes not in (None, tournament.minutes):
        raise CannotBeDone("It has just been extended. Check when it ends now.")


def _retime(
    actor: Actor, tournament: Tournament, starts_at: datetime | None, ends_at: datetime | None
) -> None:
    def times() -> dict[str, str]:
        known = {name: getattr(tournament, name) for name in ("starts_at", "ends_at")}
        return {name: at.isoformat() for name, at in known.items() if at}

    before = times()
    tournament.starts_at, tournament.ends_at = starts_at, ends_at
    tournament.save(update_fields=["minutes", "starts_at", "ends_at"])
    actor.log(Action.TOURNAMENT_RETIMED, subject=tournament.code, before=before, after=times())


@transaction.atomic
def remove(actor: Actor, tournament: Tournament, number: int) -> None:
    """Take an entrant off the boards, for the actor's reason. Their hands and money stay theirs."""
    tournament = lock(tournament)
    if tournament.confirmed_at:
        raise CannotBeDone("The standings are final, so nobody can be removed.")
    if not (entry := tournament.entries.filter(number=number, removed_for="").first()):
        raise CannotBeDone("That entrant is not in this tournament now.")
    entry.removed_for = actor.reason
    entry.save(update_fields=["removed_for"])
    actor.log(Action.ENTRANT_REMOVED, entry.player_id, tournament.code)
