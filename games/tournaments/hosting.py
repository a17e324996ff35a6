"""What a host does to a tournament. Each is one transaction, with its event."""

import hashlib
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts import ledger
from accounts.events import Actor
from accounts.models import Action, TransferKind
from accounts.refusals import CannotBeDone
from games.lazy_solver import one_thread_at_a_time
from games.tournaments import board, standings
from games.tournaments.entering import lock
from games.tournaments.models import MOST_MINUTES, Entry, Result, Stage, Tournament
from games.tournaments.standings import Standing


@transaction.atomic
def create(actor: Actor, tournament: Tournament) -> None:
    if tournament.starts_at:
        tournament.ends_at = tournament.starts_at + timedelta(minutes=tournament.minutes)
    tournament.save()
    terms = {"name": tournament.name, "game": tournament.game, "hands": tournament.hands}
    prizes = {"prizes_cents": sum(tournament.prizes_cents)}
    actor.log(Action.TOURNAMENT_MADE, subject=tournament.code, after=terms | prizes)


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


def fingerprint(rows: list[Standing]) -> str:
    """Sum up some standings, so that those confirmed are the ones that the host saw."""
    seen = [(row.number, row.name, row.score_cents, row.prize_to_pay_cents) for row in rows]
    return hashlib.sha256(repr(seen).encode()).hexdigest()[:16]


def prize_entry(tournament: Tournament, player_id: int, cents: int) -> ledger.Entry:
    return ledger.Entry(f"prize:{tournament.pk}:{player_id}", TransferKind.PRIZE, cents)


def confirm(actor: Actor, tournament: Tournament, seen: str) -> None:
    """Make the standings final and pay the prizes, once. `seen` is their `fingerprint`."""
    with one_thread_at_a_time(wait=True):
        costs = board.work_out(tournament, {}).costs  # so that no lock is held while solving
        with transaction.atomic():
            _confirm(actor, lock(tournament), seen, costs)


def _confirm(actor: Actor, tournament: Tournament, seen: str, costs: dict[str, int]) -> None:
    if tournament.confirmed_at:
        return
    if not tournament.has_ended:
        raise CannotBeDone("It has not ended yet.")
    # A hand that was played just before the end has committed once its wallet can be locked.
    players = tournament.entries.order_by("player").values_list("player", flat=True)
    wallets = {player_id: ledger.lock(player_id) for player_id in players}
    last = board.work_out(tournament, costs)
    if not last.knows_the_skill:
        raise CannotBeDone("The hands are being graded again. Confirm when that is done.")
    rows = last.rows
    if fingerprint(rows) != seen:
        raise CannotBeDone("The standings have changed since you saw them. Check them again.")
    for row in rows:
        row.prize_cents = row.prize_to_pay_cents
        if row.prize_cents:
            prize = prize_entry(tournament, row.player_id, row.prize_cents)
            ledger.post(
                wallets[row.player_id], [prize], ledger.booking_time(wallets[row.player_id])
            )
    Result.objects.bulk_create(
        Result(entry_id=row.entry_id, **{name: getattr(row, name) for name in standings.KEPT})
        for row in rows
    )
    named = [Entry(pk=row.entry_id, final_name=row.display_name) for row in rows]
    Entry.objects.bulk_update(named, ["final_name"])
    tournament.confirmed_at = timezone.now()
    tournament.save(update_fields=["confirmed_at"])
    paid = {"prizes_cents": sum(row.prize_cents for row in rows)}
    actor.log(Action.TOURNAMENT_CONFIRMED, subject=tournament.code, after=paid)
