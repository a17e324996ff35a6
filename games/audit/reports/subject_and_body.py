"""A finished audit in words: the subject, the mail as text and as HTML, its chart and its CSV."""

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse

from accounts import last_backup
from accounts.models import Branding
from games.audit import sentences
from games.audit.models import Purpose, Report, verdict
from games.audit.reports.chart import chart
from games.audit.reports.performance import Performance

FINDINGS_IN_A_MAIL = 50
_QUALIFIER: dict[str, str] = {
    Purpose.PROVISIONAL: " (provisional)",
    Purpose.RECHECK: " (checked again)",
    Purpose.EVERYTHING: " (and every sealed day)",
}


def write_up(report: Report) -> None:
    failures, known, performance = report.unreviewed(), report.reviewed(), Performance(report)
    report.failures = failures.count()
    qualifier = _QUALIFIER.get(report.purpose, "")
    since = f"{report.first_day} to " if report.first_day < report.date else ""
    about = f"Audit of {since}{report.date}{qualifier}"
    report.subject = f"[{Branding.current().name}] {about}: {verdict(report.failures)}"
    report.chart, report.csv = chart(report), performance.as_csv()
    figures, highlights = report.figures, report.figures.get("highlights", {})
    context = {
        "report": report,
        "logo_url": _logo_url(),
        "backup": last_backup.read(),
        "figures": figures,
        "notices": sentences.of_notices(figures["notices"]),
        "highlights": highlights,
        "others": figures["players"] - len(highlights.get("busiest", [])),
        "play": report.play,
        "findings": sentences.of_findings(failures, FINDINGS_IN_A_MAIL),
        "findings_left_out": max(0, report.failures - FINDINGS_IN_A_MAIL),
        "known": sentences.of_findings(known, FINDINGS_IN_A_MAIL),
        "known_count": known.count(),
        "games": performance.by_game(),
        "reviews_url": settings.CASINO_URL + reverse("backoffice:reviews"),
        "url": settings.CASINO_URL + report.get_absolute_url(),
    }
    report.has_marks = True
    report.text = render_to_string("audit/mail.txt", context)
    report.html = render_to_string("audit/mail.html", context)


def _logo_url() -> str:
    digest = Branding.current().logo_digest
    return digest and settings.CASINO_URL + reverse("logo", args=[digest, 180])
