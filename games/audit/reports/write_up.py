"""A finished audit in words: the subject, the mail as text and as HTML, and its chart."""

from datetime import timedelta

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from accounts import last_backup
from accounts.models import Branding
from core.charts import INK, Pen, draw_png
from games.audit import formatting, selectors
from games.audit.models import Purpose, Report
from games.audit.reports.figures import DayBooks, Performance
from games.payouts import side_bet_totals
from games.payouts.charts import house_win_chart
from games.payouts.play_totals import PlayTotals

FINDINGS_IN_A_MAIL = 50
PENS = {"actual": Pen("Actual", INK, 10), "expected": Pen("Expected", "#1f3fae", 7, is_dashed=True)}
_QUALIFIER: dict[str, str] = {
    Purpose.PROVISIONAL: " (provisional)",
    Purpose.RECHECK: " (checked again)",
    Purpose.EVERYTHING: " (and every sealed day)",
}


def write_up(report: Report) -> None:
    """Fill in the `WRITTEN_UP` columns of a report that has been examined. This saves nothing."""
    failures, known, performance = report.unreviewed(), report.reviewed(), Performance(report)
    report.failures, report.csv = failures.count(), performance.as_csv()
    # A clean report shows its own day, and leaves the longer view to the back office.
    report.chart = _draw_chart(report) if report.failures else b""
    report.finished_at = timezone.now()
    qualifier = _QUALIFIER.get(report.purpose, "")
    since = f"{report.first_day} to " if report.first_day < report.date else ""
    about = f"Audit of {since}{report.date}{qualifier}"
    report.subject = f"[{Branding.current().name}] {about}: {report.verdict}"
    figures, books = formatting.of_figures(report.figures), DayBooks(report)
    highlights = figures.get("highlights", {})
    context = {
        "report": report,
        "logo_url": _logo_url(),
        "backup": last_backup.read(),
        "figures": figures,
        "notices": figures["notices"],
        "highlights": highlights,
        "others": figures["players"] - len(highlights.get("busiest", [])),
        "books": books,
        "play": books.play,
        "findings": formatting.of_findings(failures, FINDINGS_IN_A_MAIL),
        "findings_left_out": max(0, report.failures - FINDINGS_IN_A_MAIL),
        "known": formatting.of_findings(known, FINDINGS_IN_A_MAIL),
        "known_count": known.count(),
        "games": performance.by_game(),
        "games_of_the_day": performance.of_the_day(),
        "reviews_url": settings.CASINO_URL + reverse("backoffice:reviews"),
        "url": settings.CASINO_URL + report.get_absolute_url(),
    }
    report.has_marks = True
    report.text = render_to_string("audit/mail.txt", context)
    report.html = render_to_string("audit/mail.html", context)


def _logo_url() -> str:
    digest = Branding.current().logo_digest
    return digest and settings.CASINO_URL + reverse("logo", args=[digest, 180])


def _draw_chart(report: Report) -> bytes:
    """Draw the chart as a PNG, or give no bytes if there was no play."""
    count = selectors.RECENT.days
    days = [report.date - timedelta(days=back) for back in reversed(range(count))]
    played = {day: games.play for day, games in selectors.daily_games(report, since=days[0])}
    side_bets = side_bet_totals.by_day(selectors.side_bets_since(report, days[0]))
    daily = [played.get(day, PlayTotals()) + side_bets.get(day, PlayTotals()) for day in days]
    if not any(play.staked_cents for play in daily):
        return b""
    marks = {100 * (n + 1) / count: f"{days[n]:%d %b}" for n in range(1, count, 7)}
    return draw_png(house_win_chart(daily), PENS, "± 2 s.d.", marks)
