"""Sum a day with the sealed days before it, from stored sums and the meter, never from hands."""

from collections.abc import Iterator
from datetime import date, timedelta

from django.db.models import Max, Min, OuterRef, Q, QuerySet, Subquery

from accounts.models import Wallet
from core.bulk import batches
from games.audit.days import ONE_DAY
from games.audit.models import GamesToDate, PlayerLuck, Report
from games.audit.tallies import LogRatios, Tally
from games.jackpot.models import MeterRow

RECENT = timedelta(days=30)
LuckByPlayer = dict[int, LogRatios]


def daily_games(report: Report, since: date) -> Iterator[tuple[date, Tally]]:
    """Give the games of each day with any play, oldest first, ending with the report's own."""
    yield from _sealed_games(since, report.date - ONE_DAY)
    yield report.date, Tally.read({"games": report.figures["games"]})


def games_of_all_time(report: Report) -> Tally:
    return games_since(report, {"": date.min})[""]


def games_since(report: Report, starts: dict[str, date]) -> dict[str, Tally]:
    """Sum the games of each named period, from its first day to the report's."""
    # Days may be sealed while this runs, so every total stops at the last one that is sealed now.
    earlier = Report.objects.sealings().finished().filter(date__lt=report.date)
    last = earlier.aggregate(last=Max("date", default=date.min))["last"]
    all_time = _games_up_to(last)
    all_time.add(Tally.read({"games": report.figures["games"]}))
    return {
        name: all_time.games_since(_games_up_to(min(last, start - ONE_DAY)))
        if start > date.min
        else all_time
        for name, start in starts.items()
    }


def side_bets_since(report: Report, first: date) -> QuerySet[MeterRow]:
    """Give the side bets of the same days as `games_since`: the sealed ones, and the report's."""
    sealed = Report.objects.sealings().finished().filter(date__gte=first, date__lt=report.date)
    bounds = sealed.aggregate(start=Min("starts_at"), end=Max("ends_at"))
    wanted = Q(made_at__gte=report.starts_at, made_at__lt=report.ends_at)
    if bounds["start"]:
        wanted |= Q(made_at__gte=bounds["start"], made_at__lt=bounds["end"])
    return MeterRow.objects.filter(wanted)


def _games_up_to(day: date) -> Tally:
    """Give the last running total, plus any sealed days that an older release left without one."""
    last = GamesToDate.objects.filter(date__lte=day).order_by("date").last()
    games = Tally.read({"games": last.games} if last else {})
    for _, its_games in _sealed_games(last.date + ONE_DAY if last else date.min, day):
        games.add(its_games)
    return games


def _sealed_games(first: date, last: date) -> Iterator[tuple[date, Tally]]:
    sealed = Report.objects.sealings().finished().filter(date__range=(first, last))
    for day, report_id in list(sealed.order_by("date").values_list("date", "pk")):
        figures = Report.objects.values_list("figures", flat=True).get(pk=report_id)
        if figures["hands"]:
            yield day, Tally.read({"games": figures["games"]})


def luck_of_all_time(day: date, that_day: LuckByPlayer) -> LuckByPlayer:
    """Add to each player's luck on `day` that of all the days before it."""
    before = _luck_up_to(list(that_day), day - ONE_DAY)
    return {pk: luck.plus(before[pk]) if pk in before else luck for pk, luck in that_day.items()}


def luck_windows(report: Report, that_day: LuckByPlayer) -> dict[str, Tally]:
    """Sum the day, the last 30 days and all time, for the games and for that day's players."""
    all_time = luck_of_all_time(report.date, that_day)
    long_ago = _luck_up_to(list(that_day), report.date - RECENT)
    recent = {pk: luck.minus(long_ago.get(pk, LogRatios())) for pk, luck in all_time.items()}
    players = {"day": that_day, "30_days": recent, "all_time": all_time}
    starts = [report.date, report.date - RECENT + ONE_DAY, date.min]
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
