"""Cover a run of days on which nothing happened with one mail: each report takes in the last."""

from django.db.models import Exists, OuterRef, Q

from games.audit import days
from games.audit.models import Day, Finding, Report
from games.audit.reports.notices import OF_THE_PRESENT


def note_a_run(report: Report, findings: list[Finding]) -> None:
    """If the day was quiet, set `figures["quiet_since"]` to the first day that its mail covers."""
    notices = (each for kind in report.figures["notices"] for each in kind["largest"])
    has_news = any(size != OF_THE_PRESENT for size, _ in notices)
    if report.figures["hands"] or report.figures["transfers"] or has_news:
        return
    unsent = Report.objects.sealings().filter(mailed_at=None).exclude(mail_after=None)
    before = unsent.filter(date=report.date - days.ONE_DAY, figures__has_key="quiet_since").first()
    is_covered = before and {*before.findings.values_list("fingerprint", flat=True)} <= {
        finding.fingerprint for finding in findings
    }
    report.figures["quiet_since"] = (
        before.figures["quiet_since"] if before and is_covered else report.date.isoformat()
    )


def take_over_the_mail(report: Report) -> None:
    """Cancel the unsent mail of the day before, if this report's mail covers that day.

    Call this in the transaction that finishes `report`.
    """
    if report.first_day < report.date:
        before = Report.objects.sealings().filter(date=report.date - days.ONE_DAY)
        before.filter(mailed_at=None).update(
            mail_after=None, mail_note="A quiet day, so it is covered by the mail of a later one."
        )


def run_may_continue() -> Q:
    """Match a quiet day's report while the audit of the next day is due and not finished."""
    is_last = ~Exists(Day.objects.filter(date__gt=OuterRef("date")))
    return Q(is_last, figures__has_key="quiet_since", date__lt=days.last_due())
