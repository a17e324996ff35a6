"""Mailing a report. `mail_after` is its lease, so a failure is simply tried again later."""

import logging

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils import timezone

from accounts.models import User
from games.audit import leases
from games.audit.days import ONE_DAY
from games.audit.message import ReportMail
from games.audit.models import Report

logger = logging.getLogger(__name__)


def recipients() -> list[str]:
    if settings.CASINO_AUDIT_EMAILS:
        return list(settings.CASINO_AUDIT_EMAILS)
    operators = User.objects.filter(is_staff=True, is_active=True).exclude(email="").order_by("pk")
    return [operator.email for operator in operators if operator.has_perm("audit.view_report")]


def _unsent() -> QuerySet[Report]:
    return Report.objects.filter(finished_at__isnull=False, mailed_at=None)


def send_due() -> None:
    while report := leases.claim(_unsent(), "mail_after"):
        if not _send(report):
            break


def send_now(report: Report) -> None:
    """Mail a finished report ahead of its time, unless a worker is just doing so."""
    unsent = _unsent().filter(pk=report.pk)
    now = timezone.now()
    unsent.exclude(mail_after__range=(now, now + leases.LEASE)).update(mail_after=now)
    if leases.claim(unsent, "mail_after"):
        _send(report)
    report.refresh_from_db()


def send_again(report: Report) -> bool:
    """Once, whatever the workers have done or will do."""
    is_sent = _send(report)
    report.refresh_from_db()
    return is_sent


def send_alarms() -> None:
    """Say, once a day, that a night's audit has not finished in its time. The work goes on."""
    while report := leases.claim(Report.objects.filter(finished_at=None), "alarm_after"):
        context = {
            "report": report,
            "hours_left": report.hours.filter(result__isnull=True).count(),
            "url": settings.CASINO_URL + report.get_admin_url(),
        }
        subject = f"[Casino] Audit of {report.date}: FAILED to finish"
        if _deliver(report, EmailMessage(subject, render_to_string("audit/overdue.txt", context))):
            Report.objects.filter(pk=report.pk).update(alarm_after=timezone.now() + ONE_DAY)


def _send(report: Report) -> bool:
    is_sent = _deliver(report, ReportMail(report))
    if is_sent:
        _unsent().filter(pk=report.pk).update(mailed_at=timezone.now())
    return is_sent


def _deliver(report: Report, mail: EmailMessage) -> bool:
    row = Report.objects.filter(pk=report.pk)
    mail.to = recipients()
    if not mail.to:
        row.update(mail_note="Nobody to send it to: add an operator, or set CASINO_AUDIT_EMAILS.")
        return False
    try:
        mail.send()
    except (OSError, ValueError) as error:
        then = ", and will be tried again" if report.mail_after and not report.mailed_at else ""
        logger.warning("The audit of %s could not be mailed: %s", report.date, error)
        row.update(mail_note=f"Sending failed{then}: {error}")
        return False
    row.update(mail_note=f"Sent to {', '.join(mail.to)}.")
    return True
