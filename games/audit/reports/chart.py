"""The picture in the audit's mail: the house's win over the last 30 days."""

from datetime import timedelta

from casino.common.chart_image import INK, Pen, draw_png
from games.audit import earlier_days
from games.audit.models import Report
from games.payouts import side_bet_totals
from games.payouts.house_win_chart import house_win_chart
from games.payouts.play_totals import PlayTotals

PENS = {"actual": Pen("Actual", INK, 10), "expected": Pen("Expected", "#1f3fae", 7, is_dashed=True)}


def chart(report: Report) -> bytes:
    """Draw the chart as a PNG, or give no bytes if there was no play."""
    count = earlier_days.RECENT.days
    days = [report.date - timedelta(days=back) for back in reversed(range(count))]
    played = {day: games.play for day, games in earlier_days.daily_games(report, since=days[0])}
    side_bets = side_bet_totals.by_day(earlier_days.side_bets_since(report, days[0]))
    daily = [played.get(day, PlayTotals()) + side_bets.get(day, PlayTotals()) for day in days]
    if not any(play.staked_cents for play in daily):
        return b""
    marks = {100 * (n + 1) / count: f"{days[n]:%d %b}" for n in range(1, count, 7)}
    return draw_png(house_win_chart(daily), PENS, "± 2 s.d.", marks)
