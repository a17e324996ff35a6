"""A day beside the sealed days before it. Their stored sums are read, and never their hands."""

from collections.abc import Iterator
from datetime import date, timedelta

from django.db.models import OuterRef, Subquery

from accounts.models import Wallet
from games.audit.models import PlayerLuck, Purpose, Report
from games.audit.tallies import Tally, add
from games.stored_rows import batches

RECENT = timedelta(days=30)
Logs = dict[str, list[int]]


def daily_games(report: Report) -> Iterator[tuple[date, Tally]]:
    """Of the days with any play, oldest first, and ending with the report's own day."""
    earlier = Report.objects.filter(
        purpose=Purpose.SEALING,
        date__lt=report.date,
        finished_at__isnull=False,
        figures__hands__gt=0,
    )
    for day, report_id in list(earlier.order_by("date").values_list("date", "pk")):
        yield day, Report.objects.values_list("figures", flat=True).get(pk=report_id)["games"]
    yield report.date, report.figures["games"]


def games_since(report: Report, starts: dict[str, date]) -> dict[str, Tally]:
    periods: dict[str, Tally] = {name: {} for name in starts}
    for day, games in daily_games(report):
        for name, start in starts.items():
            if day >= start:
                add(periods[name], games)
    return periods


def players_up_to(player_ids: list[str], day: date) -> Logs:
    rows = PlayerLuck.objects.filter(player_id=OuterRef("pk"), date__lte=day).order_by("-date")
    wallets = Wallet.objects.annotate(logs=Subquery(rows.values("logs")[:1]))
    return {
        str(player_id): logs
        for ids in batches(player_ids)
        for player_id, logs in wallets.filter(pk__in=[*map(int, ids)]).values_list("pk", "logs")
        if logs
    }


def players_of_all_time(day: date, that_day: Logs) -> Logs:
    return add(players_up_to(list(that_day), day - timedelta(days=1)), that_day)


def windows(report: Report, that_day: Logs) -> dict[str, Tally]:
    """The day, the last 30 days and all time, for the games and for those who played that day."""
    all_time = players_of_all_time(report.date, that_day)
    long_ago = players_up_to(list(that_day), report.date - RECENT)
    recent = add({player: [-n for n in logs] for player, logs in long_ago.items()}, all_time)
    players = {"the day": that_day, "30 days": recent, "all time": all_time}
    starts = [report.date, report.date - RECENT + timedelta(days=1), date.min]
    games = games_since(report, dict(zip(players, starts, strict=True)))
    return {name: {"games": games[name], "players": players[name]} for name in players}
