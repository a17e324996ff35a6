"""Sum a day with the sealed days before it, from their stored sums and never from their hands."""

from collections.abc import Iterator
from datetime import date, timedelta

from django.db.models import OuterRef, Subquery

from accounts.models import Wallet
from casino.common.bulk import batches
from games.audit.models import PlayerLuck, Purpose, Report
from games.audit.tallies import LogRatios, Tally

RECENT = timedelta(days=30)
LuckByPlayer = dict[int, LogRatios]


def daily_games(report: Report, since: date = date.min) -> Iterator[tuple[date, Tally]]:
    """Give the games of each day with any play, oldest first, ending with the report's own."""
    earlier = Report.objects.filter(
        purpose=Purpose.SEALING,
        date__gte=since,
        date__lt=report.date,
        finished_at__isnull=False,
        figures__hands__gt=0,
    )
    for day, report_id in list(earlier.order_by("date").values_list("date", "pk")):
        figures = Report.objects.values_list("figures", flat=True).get(pk=report_id)
        yield day, Tally.read({"games": figures["games"]})
    yield report.date, Tally.read({"games": report.figures["games"]})


def games_since(report: Report, starts: dict[str, date]) -> dict[str, Tally]:
    """Sum the games of each named period, from its first day to the report's."""
    periods = {name: Tally() for name in starts}
    for day, games in daily_games(report):
        for name, start in starts.items():
            if day >= start:
                periods[name].add(games)
    return periods


def luck_of_all_time(day: date, that_day: LuckByPlayer) -> LuckByPlayer:
    """Add to each player's luck on `day` that of all the days before it."""
    before = _luck_up_to(list(that_day), day - timedelta(days=1))
    return {pk: luck.plus(before[pk]) if pk in before else luck for pk, luck in that_day.items()}


def luck_windows(report: Report, that_day: LuckByPlayer) -> dict[str, Tally]:
    """Sum the day, the last 30 days and all time, for the games and for that day's players."""
    all_time = luck_of_all_time(report.date, that_day)
    long_ago = _luck_up_to(list(that_day), report.date - RECENT)
    recent = {pk: luck.minus(long_ago.get(pk, LogRatios())) for pk, luck in all_time.items()}
    players = {"the day": that_day, "30 days": recent, "all time": all_time}
    starts = [report.date, report.date - RECENT + timedelta(days=1), date.min]
    sums = games_since(report, dict(zip(players, starts, strict=True)))
    return {name: Tally(sums[name].games, players[name]) for name in players}


def _luck_up_to(player_ids: list[int], day: date) -> LuckByPlayer:
    rows = PlayerLuck.objects.filter(player_id=OuterRef("pk"), date__lte=day).order_by("-date")
    wallets = Wallet.objects.annotate(logs=Subquery(rows.values("logs")[:1]))
    return {
        player_id: LogRatios.read(logs)
        for ids in batches(player_ids)
        for player_id, logs in wallets.filter(pk__in=ids).values_list("pk", "logs")
        if logs
    }
