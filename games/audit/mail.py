"""Mailing a report. `mail_after` is its lease, so a failure is simply tried again later."""

import logging
from datetime import timedelta

from django.conf import settings
from django.core.cache import cache
from django.core.mail import EmailMessage
from django.db.models import Q, QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from accounts import leases, outbox
from accounts.mail_thread import MailThread
from accounts.models import User
from games.audit import clock, days, quiet_days
from games.audit.days import ONE_DAY
from games.audit.message import ReportMail
from games.audit.models import Purpose, Report

logger = logging.getLogger(__name__)


def recipients() -> list[str]:
    if settings.CASINO_AUDIT_EMAILS:
        return list(settings.CASINO_AUDIT_EMAILS)
    operators = User.objects.filter(is_staff=True, is_active=True).exclude(email="").order_by("pk")
    return [operator.email for operator in operators if operator.has_perm("audit.view_report")]


def _unsent() -> QuerySet[Report]:
    return Report.objects.filter(finished_at__isnull=False, mailed_at=None)


def send_due() -> None:
    while report := leases.claim(_due(), "mail_after"):
        if not _send(report):
            break


def _due() -> QuerySet[Report]:
    """A night's mail waits for its audit time, and a quiet day's for the end of its run."""
    is_early = Q(purpose=Purpose.SEALING, date__gt=days.last_due())
    is_scheduled = is_early & Q(mail_after__gt=timezone.now())
    return _unsent().exclude(is_scheduled).exclude(quiet_days.may_yet_grow())


def send_now(report: Report) -> None:
    """Mail a finished report ahead of its time, unless a worker is just doing so."""
    unsent = _unsent().filter(pk=report.pk)
    now = timezone.now()
    unsent.exclude(mail_after__range=(now, now + leases.LEASE)).update(mail_after=now)
    if leases.claim(unsent, "mail_after"):
        _send(report)
    report.refresh_from_db()


def send_soon(report: Report) -> None:
    """For a request, which must not wait for a mail server. A report already mailed goes again."""
    row = Report.objects.filter(pk=report.pk)
    row.update(mail_after=timezone.now(), mailed_at=None, mail_note="")
    thread.wake_on_commit()


def is_being_sent(report: Report) -> bool:
    """Whether its mail has just fallen due, and has neither gone nor failed yet."""
    just_now = timezone.now() - timedelta(seconds=30)
    return _due().filter(pk=report.pk, mail_note="", mail_after__gt=just_now).exists()


def send_alarms() -> None:
    """Say, once a day, that a night's audit has not finished in its time. The work goes on."""
    late = Report.objects.filter(finished_at=None, alarm_after__lte=timezone.now())
    while report := leases.claim(late, "alarm_after"):
        context = {
            "report": report,
            "hours_left": report.hours.filter(result__isnull=True).count(),
            "url": settings.CASINO_URL + report.get_admin_url(),
        }
        subject = f"[Casino] Audit of {report.date}: FAILED to finish"
        if _deliver(report, EmailMessage(subject, render_to_string("audit/overdue.txt", context))):
            Report.objects.filter(pk=report.pk).update(alarm_after=timezone.now() + ONE_DAY)


def warn_of_the_clock() -> None:
    """Once a day, for as long as days are sealed ahead: no nightly mail comes to say so."""
    closed_until, now = clock.closed_ahead_until(), timezone.now()
    if not closed_until or not (to := recipients()):
        return
    if cache.add(f"clock-warning:{timezone.localdate()}", True, ONE_DAY.total_seconds()):
        url = settings.CASINO_URL + reverse("admin:index")
        text = render_to_string(
            "audit/clock.txt", {"now": now, "closed_until": closed_until, "url": url}
        )
        for address in to:
            outbox.post(EmailMessage("[Casino] The clock is or was wrong", text, to=[address]))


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


thread = MailThread(send_due)
