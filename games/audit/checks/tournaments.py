"""Rank each confirmed tournament again from its hands, and match its prizes with the ledger."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Q

from accounts.models import Action, Event, Transfer
from games.audit.faults import Fault
from games.audit.models import Finding, Report
from games.stored_rows import TransferRow
from games.tournaments import prizes, standings
from games.tournaments.models import Result, Tournament
from games.tournaments.standings import Standing

PLACES_REPORTED = 5


def is_a_prize(row: TransferRow) -> bool:
    """Say whether some final standings call for this transfer."""
    results = Result.objects.filter(entry__player_id=row.wallet_id, prize_cents=row.amount_cents)
    return any(
        prizes.prize_entry(each.entry.tournament, row.wallet_id, row.amount_cents).key == row.key
        for each in results.select_related("entry__tournament")
    )


def of_the_day(report: Report) -> list[Tournament]:
    """Give the tournaments that ended or were confirmed on the report's day."""
    until = min(report.ends_at, report.begun_at)
    ended = Q(ends_at__gte=report.starts_at, ends_at__lt=until)
    confirmed = Q(confirmed_at__gte=report.starts_at, confirmed_at__lt=report.ends_at)
    return list(Tournament.objects.filter(ended | confirmed).order_by("ends_at", "pk"))


def check(tournament: Tournament) -> Iterator[Finding]:
    yield from _check_departures(tournament)
    if not tournament.confirmed_at:
        return
    due = {row.player_id: row for row in standings.from_the_hands(tournament)}
    found = {row.player_id: row for row in standings.final(tournament)}
    for player_id in sorted(due.keys() | found.keys()):
        right, stored = due.get(player_id), found.get(player_id)
        if right and stored and right.is_closed and not stored.prize_cents:
            right.prize_cents = 0  # it may have been closed before the prizes were paid
        if _place(right) != _place(stored):
            yield Finding.of(
                Fault.WRONG_PLACE,
                player_id=player_id,
                tournament=tournament.code,
                expected=_place(right),
                found=_place(stored),
            )
        if stored and stored.prize_cents:
            yield from _check_was_paid(tournament, stored)


def _check_departures(tournament: Tournament) -> Iterator[Finding]:
    """Match who has left with the activity log, as leaving decides which hands count."""
    events = Event.objects.filter(action=Action.ENTRANT_LEFT, subject=tournament.code)
    logged = set(events.values_list("player", flat=True))
    stored = set(tournament.entries.exclude(departure=None).values_list("player", flat=True))
    for player_id in sorted(logged ^ stored):
        yield Finding.of(
            Fault.WRONG_DEPARTURE,
            player_id=player_id,
            tournament=tournament.code,
            expected=player_id in logged,
            found=player_id in stored,
        )


def _check_was_paid(tournament: Tournament, row: Standing) -> Iterator[Finding]:
    prize = prizes.prize_entry(tournament, row.player_id, row.prize_cents)
    if not Transfer.objects.filter(wallet_id=row.player_id, **prize._asdict()).exists():
        yield Finding.of(
            Fault.MISSING_PRIZE, player_id=row.player_id, key=prize.key, expected=row.prize_cents
        )


def _place(row: Standing | None) -> dict[str, int] | None:
    names = "place", "score_cents", "hands", "prize_cents"
    return {name: getattr(row, name) for name in names} if row else None


def summary(tournament: Tournament) -> dict[str, Any]:
    """Give a tournament's results for the report, which holds players' ids and no names."""
    is_final = bool(tournament.confirmed_at)
    rows = standings.final(tournament) if is_final else standings.from_the_hands(tournament)
    played = [row for row in rows if row.hands]
    shown = [row for at, row in enumerate(played) if at < PLACES_REPORTED or row.prize_cents]
    names = "place", "player_id", "score_cents", "prize_cents"
    return {
        "name": tournament.name,
        "game": tournament.rules.slug,
        "entrants": len(rows),
        "is_final": is_final,
        "most_skilled": [row.player_id for row in rows if row.skill_place == 1][:PLACES_REPORTED],
        "places": [{name: getattr(row, name) for name in names} for row in shown],
    }
