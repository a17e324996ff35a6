"""Paying a tournament's prizes, which happens once, as its host confirms the standings.

Who wins what is worked out by `standings.share_out`.
"""

import hashlib

from django.db import transaction
from django.db.models import OuterRef, Subquery
from django.utils import timezone

from accounts import ledger
from accounts.events import Actor
from accounts.models import Action, TransferKind, User
from accounts.refusals import CannotBeDone
from games.lazy_solver import one_thread_at_a_time
from games.tournaments import scores, services, standings
from games.tournaments.models import Result, Score, Tournament
from games.tournaments.standings import RESULT_FIELDS, Standing


def confirm_and_pay(actor: Actor, tournament: Tournament, seen: str) -> None:
    """Make the standings final and pay the prizes, once. `seen` is their `fingerprint`.

    They are worked out from the hands. That takes seconds, so no lock is held meanwhile.
    """
    with transaction.atomic():
        tournament = services.lock(tournament)
        if not _is_to_confirm(tournament):
            return
        # A hand that was played just before the end has committed once its wallet can be locked.
        _lock_wallets(tournament)
    counted = []
    for entry in tournament.entries.filter(removed_for=""):
        with one_thread_at_a_time(wait=True):
            counted.append(scores.count_and_grade(entry))
    if not _confirm(actor, tournament, counted, seen):
        raise CannotBeDone("The standings have changed since you saw them. Check them again.")


def _is_to_confirm(tournament: Tournament) -> bool:
    if not tournament.has_ended:
        raise CannotBeDone("It has not ended yet.")
    return not tournament.confirmed_at


def _lock_wallets(tournament: Tournament) -> None:
    ledger.lock_all(tournament.entries.values_list("player", flat=True))


@transaction.atomic
def _confirm(actor: Actor, tournament: Tournament, counted: list[Score], seen: str) -> bool:
    """Say whether the standings are now final. If not, the host is next shown those counted."""
    tournament = services.lock(tournament)
    if not _is_to_confirm(tournament):
        return True
    _lock_wallets(tournament)
    rows = standings.rank(tournament, counted)
    scores.forget([tournament])
    if fingerprint(rows) != seen:
        Score.objects.bulk_create(counted)
        return False
    _pay_prizes(tournament, rows)
    _save_results(tournament, rows)
    paid = {"prizes_cents": sum(row.prize_cents for row in rows)}
    actor.log(Action.TOURNAMENT_CONFIRMED, subject=tournament.code, after=paid)
    return True


def _pay_prizes(tournament: Tournament, rows: list[Standing]) -> None:
    """Pay each prize and leave in each row what was paid."""
    for row in rows:
        row.prize_cents = row.prize_to_pay_cents
        if row.prize_cents:
            wallet = ledger.lock(row.player_id)
            prize = prize_entry(tournament, row.player_id, row.prize_cents)
            ledger.post(wallet, [prize], ledger.booking_time(wallet))


def _save_results(tournament: Tournament, rows: list[Standing]) -> None:
    Result.objects.bulk_create(
        Result(entry_id=row.entry_id, **{name: getattr(row, name) for name in RESULT_FIELDS})
        for row in rows
    )
    name = User.objects.filter(pk=OuterRef("player")).values("display_name")
    tournament.entries.filter(removed_for="").update(final_name=Subquery(name))
    tournament.confirmed_at = timezone.now()
    tournament.save(update_fields=["confirmed_at"])


def prize_entry(tournament: Tournament, player_id: int, cents: int) -> ledger.Entry:
    return ledger.Entry(f"prize:{tournament.pk}:{player_id}", TransferKind.PRIZE, cents)


def fingerprint(rows: list[Standing]) -> str:
    """Hash some standings, so that those confirmed are the ones that the host saw."""
    seen = [(row.number, row.name, row.score_cents, row.prize_to_pay_cents) for row in rows]
    return hashlib.sha256(repr(seen).encode()).hexdigest()[:16]
