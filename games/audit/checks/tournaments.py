"""Rank each confirmed tournament again from its hands, and match its prizes with the ledger."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Q

from accounts.models import Action, Event, Transfer
from casino.common.money import dollars
from games.audit.models import Finding, Report
from games.stored_rows import TransferRow
from games.tournaments import hosting, standings
from games.tournaments.models import Result, Tournament
from games.tournaments.standings import Standing

PLACES_REPORTED = 5


def is_a_prize(row: TransferRow) -> bool:
    """Say whether some final standings call for this transfer."""
    results = Result.objects.filter(entry__player_id=row.wallet_id, prize_cents=row.amount_cents)
    return any(
        hosting.prize_entry(each.entry.tournament, row.wallet_id, row.amount_cents).key == row.key
        for each in results.select_related("entry__tournament")
    )


def of_the_day(report: Report) -> list[Tournament]:
    """Give the tournaments that ended or were confirmed on the report's day."""
    until = min(report.ends_at, report.begun_at)
    ended = Q(ends_at__gte=report.starts_at, ends_at__lt=until)
    confirmed = Q(confirmed_at__gte=report.starts_at, confirmed_at__lt=report.ends_at)
    return list(Tournament.objects.filter(ended | confirmed).order_by("ends_at"))


def check(tournament: Tournament) -> Iterator[Finding]:
    yield from _check_departures(tournament)
    if not tournament.confirmed_at:
        return
    due = {row.player_id: row for row in standings.by_winnings(tournament)}
    found = {row.player_id: row for row in standings.final(tournament)}
    for player_id in sorted(due.keys() | found.keys()):
        right, stored = due.get(player_id), found.get(player_id)
        if right and stored and right.is_closed and not stored.prize_cents:
            right.prize_cents = 0  # it may have been closed before the prizes were paid
        if _described(right) != _described(stored):
            yield Finding(
                code="wrong_standings",
                message=f"The final standings of tournament {tournament.code} are not as its "
                "hands make them.",
                player_id=player_id,
                expected=_described(right),
                found=_described(stored),
            )
        if stored and stored.prize_cents:
            yield from _check_was_paid(tournament, stored)


def _check_departures(tournament: Tournament) -> Iterator[Finding]:
    """Match who has left with the activity log, as leaving decides which hands count."""
    events = Event.objects.filter(action=Action.ENTRANT_LEFT, subject=tournament.code)
    logged = set(events.values_list("player", flat=True))
    stored = set(tournament.entries.exclude(departure=None).values_list("player", flat=True))
    words = {True: "an entrant who left", False: "an entrant who stayed"}
    for player_id in sorted(logged ^ stored):
        yield Finding(
            code="wrong_standings",
            message=f"Tournament {tournament.code} and the activity log differ on who left it.",
            player_id=player_id,
            expected=words[player_id in logged],
            found=words[player_id in stored],
        )


def _check_was_paid(tournament: Tournament, row: Standing) -> Iterator[Finding]:
    prize = hosting.prize_entry(tournament, row.player_id, row.prize_cents)
    if not Transfer.objects.filter(wallet_id=row.player_id, **prize._asdict()).exists():
        yield Finding(
            code="missing_transfer",
            message=f"Transfer {prize.key} is missing, or is not the prize that was won.",
            player_id=row.player_id,
            expected=f"a prize of {dollars(row.prize_cents)}",
            found="no such transfer",
        )


def _described(row: Standing | None) -> str:
    if not row:
        return "no place"
    score, prize = dollars(row.score_cents), dollars(row.prize_cents)
    return f"place {row.place}, with {score} from {row.hands} hands, and a prize of {prize}"


def summary(tournament: Tournament) -> dict[str, Any]:
    """Give a tournament's results for the report, which holds players' ids and no names."""
    is_final = bool(tournament.confirmed_at)
    rows = standings.final(tournament) if is_final else standings.by_winnings(tournament)
    played = [row for row in rows if row.hands]
    shown = [row for at, row in enumerate(played) if at < PLACES_REPORTED or row.prize_cents]
    names = "place", "player_id", "score_cents", "prize_cents"
    return {
        "name": tournament.name,
        "game": tournament.rules.name,
        "entrants": len(rows),
        "is_final": is_final,
        "most_skilled": [row.player_id for row in rows if row.skill_place == 1][:PLACES_REPORTED],
        "places": [{name: getattr(row, name) for name in names} for row in shown],
    }
