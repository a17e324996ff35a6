"""Mailing a report. `mail_after` is its lease, so a failure is simply tried again later."""

from datetime import timedelta

from django.conf import settings
from django.core.cache import cache
from django.core.mail import EmailMessage
from django.db.models import Q, QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from accounts import outbox
from accounts.models import Branding
from casino.common import leases
from casino.common.mail_thread import MailThread
from games.audit import days, wrong_clock
from games.audit.days import ONE_DAY
from games.audit.mailing import deliveries, quiet_days
from games.audit.models import Purpose, Report


def _unsent() -> QuerySet[Report]:
    return Report.objects.filter(finished_at__isnull=False, mailed_at=None)


def send_due() -> None:
    while report := leases.claim(_due(), "mail_after"):
        if not deliveries.send(report):
            break


def _due() -> QuerySet[Report]:
    """Give the unsent reports that need not wait.

    A night's mail waits for its audit time, and a quiet day's for the end of its run.
    """
    is_early = Q(purpose=Purpose.SEALING, date__gt=days.last_due())
    is_scheduled = is_early & Q(mail_after__gt=timezone.now())
    return _unsent().exclude(is_scheduled).exclude(quiet_days.run_may_continue())


def send_now(report: Report) -> None:
    """Mail a finished report ahead of its time, unless a worker is just doing so."""
    unsent = _unsent().filter(pk=report.pk)
    now = timezone.now()
    unsent.exclude(mail_after__range=(now, now + leases.LEASE)).update(mail_after=now)
    if leases.claim(unsent, "mail_after"):
        deliveries.send(report)
    report.refresh_from_db()


def send_soon(report: Report) -> None:
    """Have a report mailed in the background, even if it has been mailed before.

    This is for web requests, which must not wait for a mail server.
    """
    report.deliveries.all().delete()
    row = Report.objects.filter(pk=report.pk)
    row.update(mail_after=timezone.now(), mailed_at=None, mail_note="")
    thread.wake_on_commit()


def is_being_sent(report: Report) -> bool:
    """Say whether the report's mail has just fallen due, and has neither gone nor failed yet."""
    just_now = timezone.now() - timedelta(seconds=30)
    return _due().filter(pk=report.pk, mail_note="", mail_after__gt=just_now).exists()


def send_alarms() -> None:
    """Say, once a day, that a night's audit has not finished in its time. The work goes on."""
    late = Report.objects.filter(finished_at=None, alarm_after__lte=timezone.now())
    while report := leases.claim(late, "alarm_after"):
        context = {
            "report": report,
            "hours_left": report.hours.filter(result__isnull=True).count(),
            "url": settings.CASINO_URL + report.get_absolute_url(),
        }
        subject = f"[{Branding.current().name}] Audit of {report.date}: FAILED to finish"
        if deliveries.recipients():
            _post_to_each(subject, render_to_string("audit/overdue.txt", context))
            Report.objects.filter(pk=report.pk).update(alarm_after=timezone.now() + ONE_DAY)


def warn_of_the_clock() -> None:
    """Mail a warning once a day, for as long as days are sealed ahead of the clock.

    No nightly mail comes in that time to say so.
    """
    closed_until, now = wrong_clock.closed_ahead_until(), timezone.now()
    if not closed_until or not deliveries.recipients():
        return
    if cache.add(f"clock-warning:{timezone.localdate()}", True, ONE_DAY.total_seconds()):
        url = settings.CASINO_URL + reverse("backoffice:index")
        text = render_to_string(
            "audit/clock.txt", {"now": now, "closed_until": closed_until, "url": url}
        )
        _post_to_each(f"[{Branding.current().name}] The clock is or was wrong", text)


def _post_to_each(subject: str, text: str) -> None:
    for address in deliveries.recipients():
        outbox.post(EmailMessage(subject, text, to=[address]))


thread = MailThread(send_due)
