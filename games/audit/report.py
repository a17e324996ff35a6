"""A finished audit in words: the subject, and the mail as plain text and as HTML."""

from typing import Any

from django.conf import settings
from django.template.defaultfilters import pluralize
from django.template.loader import render_to_string
from django.urls import reverse

from accounts.models import Kind
from games.audit.models import Purpose, Report
from games.engine import GAMES

FINDINGS_IN_A_MAIL = 50
_QUALIFIER = {
    Purpose.PROVISIONAL.value: " (provisional)",
    Purpose.RECHECK.value: " (checked again)",
}


def verdict(findings: int) -> str:
    return f"FAILED, {findings:,} finding{pluralize(findings)}" if findings else "clean"


def write_up(report: Report) -> None:
    count, figures = report.findings.count(), report.figures
    qualifier = _QUALIFIER.get(report.purpose, "")
    report.subject = f"[Casino] Audit of {report.date}{qualifier}: {verdict(count)}"
    context = {
        "report": report,
        "figures": figures,
        "finding_count": count,
        "findings": report.findings.all()[:FINDINGS_IN_A_MAIL],
        "findings_left_out": max(0, count - FINDINGS_IN_A_MAIL),
        "games": [_game(slug, totals) for slug, totals in figures["games"].items()],
        "movements": [(f"{kind.label}s", figures["moved_cents"].get(kind, 0)) for kind in Kind],
        "url": settings.CASINO_URL + reverse("admin:audit_report_change", args=[report.pk]),
    }
    report.text = render_to_string("audit/mail.txt", context)
    report.html = render_to_string("audit/mail.html", context)


def _game(slug: str, totals: dict[str, int]) -> dict[str, Any]:
    staked_cents = totals["staked_cents"]
    return {
        **totals,
        "name": GAMES[slug].name if slug in GAMES else slug,
        "returned": f"{totals['paid_cents'] / staked_cents:.1%}" if staked_cents else "–",
    }
