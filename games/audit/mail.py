"""Mailing a report. `mail_after` is its lease, so a failure is simply tried again later."""

import logging

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games.audit import leases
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


def _send(report: Report) -> bool:
    row = Report.objects.filter(pk=report.pk)
    to = recipients()
    if not to:
        row.update(mail_note="Nobody to send it to: add an operator, or set CASINO_AUDIT_EMAILS.")
        return False
    mail = EmailMultiAlternatives(report.subject, report.text, to=to)
    mail.attach_alternative(report.html, "text/html")
    try:
        mail.send()
    except (OSError, ValueError) as error:
        logger.warning("The audit of %s could not be mailed: %s", report.date, error)
        row.update(mail_note=f"Sending failed, and will be tried again: {error}")
        return False
    row.update(mailed_at=timezone.now(), mail_note=f"Sent to {', '.join(to)}.")
    return True
