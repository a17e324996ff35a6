"""Paying a tournament's prizes, which happens once, as its host confirms the standings.

Who wins what is worked out by `standings.share_out`.
"""

import hashlib

from django.db import transaction
from django.utils import timezone

from accounts import ledger
from accounts.events import Actor
from accounts.models import Action, TransferKind, Wallet
from accounts.refusals import CannotBeDone
from games.lazy_solver import one_thread_at_a_time
from games.tournaments import board, services
from games.tournaments.models import Entry, Result, Tournament
from games.tournaments.standings import RESULT_FIELDS, Standing


def confirm_and_pay(actor: Actor, tournament: Tournament, seen: str) -> None:
    """Make the standings final and pay the prizes, once. `seen` is their `fingerprint`."""
    with one_thread_at_a_time(wait=True):
        costs = board.work_out(tournament, {}).costs  # so that no lock is held while solving
        with transaction.atomic():
            _confirm(actor, services.lock(tournament), seen, costs)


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
    if fingerprint(last.rows) != seen:
        raise CannotBeDone("The standings have changed since you saw them. Check them again.")
    _pay_prizes(tournament, last.rows, wallets)
    _save_results(tournament, last.rows)
    paid = {"prizes_cents": sum(row.prize_cents for row in last.rows)}
    actor.log(Action.TOURNAMENT_CONFIRMED, subject=tournament.code, after=paid)


def _pay_prizes(tournament: Tournament, rows: list[Standing], wallets: dict[int, Wallet]) -> None:
    """Pay each prize into its locked wallet, and leave in each row what was paid."""
    for row in rows:
        row.prize_cents = row.prize_to_pay_cents
        if row.prize_cents:
            wallet = wallets[row.player_id]
            prize = prize_entry(tournament, row.player_id, row.prize_cents)
            ledger.post(wallet, [prize], ledger.booking_time(wallet))


def _save_results(tournament: Tournament, rows: list[Standing]) -> None:
    Result.objects.bulk_create(
        Result(entry_id=row.entry_id, **{name: getattr(row, name) for name in RESULT_FIELDS})
        for row in rows
    )
    named = [Entry(pk=row.entry_id, final_name=row.display_name) for row in rows]
    Entry.objects.bulk_update(named, ["final_name"])
    tournament.confirmed_at = timezone.now()
    tournament.save(update_fields=["confirmed_at"])


def prize_entry(tournament: Tournament, player_id: int, cents: int) -> ledger.Entry:
    return ledger.Entry(f"prize:{tournament.pk}:{player_id}", TransferKind.PRIZE, cents)


def fingerprint(rows: list[Standing]) -> str:
    """Hash some standings, so that those confirmed are the ones that the host saw."""
    seen = [(row.number, row.name, row.score_cents, row.prize_to_pay_cents) for row in rows]
    return hashlib.sha256(repr(seen).encode()).hexdigest()[:16]
