"""Mail reports and alarms to operators, through the outbox, and record whom a report reached.

A report with a `mail_after` is posted until each reader has it or is refused. So its mail outlasts
the outbox, which a backup leaves out and which gives up after a day.
"""

import smtplib
import time
from datetime import timedelta
from email.mime.image import MIMEImage
from email.mime.multipart import MIMEMultipart
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.core.mail import EmailMessage, EmailMultiAlternatives
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from accounts import outbox
from accounts.models import Branding, OutgoingMail
from accounts.services import operators
from core import leases
from games.audit import days, empty_days, mentions
from games.audit.days import ONE_DAY
from games.audit.models import Delivery, DeliveryStatus, Purpose, Report

SENDER = "audit"
NOBODY = "Nobody to send it to: add an operator, or set CASINO_AUDIT_EMAILS."


class ReportMail(EmailMultiAlternatives):
    """A report as text and as HTML with its chart inline, and the CSV attached."""

    def __init__(self, report: Report, address: str) -> None:
        super().__init__(report.subject, mentions.report_as_text(report), to=[address])
        self._chart = bytes(report.chart)
        self.attach_alternative(mentions.report_as_html(report, settings.CASINO_URL), "text/html")
        self.attach(f"audit-{report.date}.csv", report.csv, "text/csv")

    def message(self, **options: Any) -> Any:
        """Build the message, with the chart inline.

        Django has no way to put an image beside the HTML, so that part is wrapped here.
        """
        message: Any = super().message(**options)
        if self._chart:
            alternatives = message.get_payload(0).get_payload()
            image = MIMEImage(self._chart, "png")
            image["Content-ID"] = "<chart@casino>"
            image.add_header("Content-Disposition", "inline", filename="chart.png")
            alternatives[1] = MIMEMultipart(
                "related", None, [alternatives[1], image], type="text/html"
            )
        return message


def recipients() -> list[str]:
    if settings.CASINO_AUDIT_EMAILS:
        return list(dict.fromkeys(settings.CASINO_AUDIT_EMAILS))
    return [each.email for each in operators.operators_who_may("audit.view_report") if each.email]


def _unsent() -> QuerySet[Report]:
    return Report.objects.finished().without_mail().filter(mailed_at=None, mail_after__isnull=False)


def _due() -> QuerySet[Report]:
    """Give the unsent reports that need not wait.

    A night's mail waits for its audit time, and a quiet day's for the end of its run.
    """
    is_early = Q(purpose=Purpose.SEALING, date__gt=days.last_due())
    is_scheduled = is_early & Q(mail_after__gt=timezone.now())
    return _unsent().exclude(is_scheduled).exclude(empty_days.run_may_continue())


def post_due() -> None:
    """Put the reports that are due in the outbox, once for each reader."""
    # A site with no readers gathers a report a day, and need not note that on each at every look.
    being_tried = Delivery.objects.filter(fate=DeliveryStatus.WAITING).values("report")
    due = _due() if recipients() else _due().filter(Q(mail_note="") | Q(pk__in=being_tried))
    for report in due.order_by("pk"):
        _post(report)
    if outbox.waiting(SENDER).exists():
        outbox.thread.wake_on_commit()


def send_now(report: Report) -> None:
    """Mail a finished report ahead of its time, and wait until each reader has been tried."""
    Report.objects.filter(pk=report.pk, mailed_at=None).update(mail_after=timezone.now())
    if _unsent().filter(pk=report.pk).exists():
        _post(report)
        outbox.send_now(_in_the_outbox(report))
    while _untried(report).exists():  # a worker took these, and keeps them until its lease ends
        time.sleep(0.1)
        outbox.send_now(_untried(report))
    report.refresh_from_db()


def send_soon(report: Report) -> None:
    """Have a report mailed in the background, even if it has been mailed before.

    This is for web requests, which must not wait for a mail server.
    """
    _in_the_outbox(report).filter(failures__gt=0).delete()
    report.deliveries.all().delete()
    row = Report.objects.filter(pk=report.pk)
    row.update(mail_after=timezone.now(), mailed_at=None, mail_note="")
    post_due()


def is_being_sent(report: Report) -> bool:
    """Say whether the report's mail has just fallen due, or some reader is yet to be tried."""
    just_now = timezone.now() - timedelta(seconds=30)
    is_new = _due().filter(pk=report.pk, mail_note="", mail_after__gt=just_now).exists()
    return is_new or _untried(report).exists()


def undelivered() -> list[Delivery]:
    """Give the latest delivery to each reader whom it did not reach."""
    of_the_address = Delivery.objects.filter(address=OuterRef("address"))
    is_latest = ~Exists(of_the_address.filter(tried_at__gt=OuterRef("tried_at")))
    failed = list(
        Delivery.objects.filter(is_latest).exclude(fate=DeliveryStatus.SENT).order_by("address")
    )
    readers = recipients() if failed else []
    return [each for each in failed if each.address in readers]


def _in_the_outbox(report: Report) -> QuerySet[OutgoingMail]:
    return outbox.waiting(SENDER).filter(key__startswith=f"{report.pk} ")


def _untried(report: Report) -> QuerySet[OutgoingMail]:
    return _in_the_outbox(report).filter(failures=0)


def _still_to_get(report: Report) -> list[str]:
    decided = report.deliveries.exclude(fate=DeliveryStatus.WAITING)
    addresses = set(decided.values_list("address", flat=True))
    return [each for each in recipients() if each not in addresses]


def _post(report: Report) -> None:
    addresses = _still_to_get(report)
    for address in addresses:
        outbox.post_by_key(SENDER, f"{report.pk} {address}")
    if not addresses:
        _sum_up(report)


def write_mail(key: str) -> ReportMail | None:
    """Write a mail as the outbox sends it, so that the name of a closed account is gone from it."""
    report_id, address = key.split(" ", 1)
    report = _unsent().defer(None).filter(pk=report_id).first()
    return ReportMail(report, address) if report and address in _still_to_get(report) else None


def record_delivery(key: str, failure: outbox.Failure | None) -> None:
    report_id, address = key.split(" ", 1)
    fate, note = outcome(address, failure)
    tried = {"fate": fate, "note": note, "tried_at": timezone.now()}
    delivery, _ = Delivery.objects.update_or_create(tried, report_id=report_id, address=address)
    _sum_up(delivery.report)


def _sum_up(report: Report) -> None:
    """Note on the report how its mail stands, and end its mailing if no reader is left."""
    row, addresses = Report.objects.filter(pk=report.pk), recipients()
    report.deliveries.filter(fate=DeliveryStatus.WAITING).exclude(address__in=addresses).delete()
    if not addresses:
        row.update(mail_note=NOBODY)
        return
    # Who is left is read first: another process may be recording the last of them.
    is_done, deliveries = not _still_to_get(report), list(report.deliveries.order_by("pk"))
    state: dict[str, Any] = {"mail_note": " ".join(each.note for each in deliveries)}
    if is_done:
        is_sent = any(each.fate == DeliveryStatus.SENT for each in deliveries)
        state |= {"mailed_at": timezone.now()} if is_sent else {"mail_after": None}
    row.filter(mailed_at=None).update(**state)


def outcome(address: str, failure: outbox.Failure | None) -> tuple[DeliveryStatus, str]:
    """Give the fate of one try to mail a reader, and a note of it for the operators."""
    if failure and failure.is_final:
        return DeliveryStatus.REFUSED, f"Not delivered to {address}: {_cause(failure.error)}."
    if failure:
        note = f"Not yet delivered to {address}: {_cause(failure.error)}. It is tried again."
        return DeliveryStatus.WAITING, note
    if outbox.has_no_mail_server():
        note = f"Saved for {address} in the data folder, as EMAIL_URL is not set."
        return DeliveryStatus.SENT, note
    return DeliveryStatus.SENT, f"Sent to {address}."


def _cause(error: Exception) -> str:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        code, reply = min(error.recipients.values())
    elif isinstance(error, smtplib.SMTPResponseException):
        code, reply = error.smtp_code, error.smtp_error  # type: ignore[assignment]
    elif isinstance(error, OSError):
        return f"the mail server could not be reached ({error.strerror or error})"
    else:
        return f"no mail can be written to that address ({error})"
    said = reply.decode(errors="replace") if isinstance(reply, bytes) else reply
    return f"the mail server answered “{code} {' '.join(said.split())}”"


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
        if recipients():
            _post_to_each(subject, render_to_string("audit/overdue.txt", context))
            Report.objects.filter(pk=report.pk).update(alarm_after=timezone.now() + ONE_DAY)


def warn_of_the_clock() -> None:
    """Mail a warning once a day, for as long as days are sealed ahead of the clock.

    No nightly mail comes in that time to say so.
    """
    closed_until, now = days.closed_ahead_until(), timezone.now()
    if not closed_until or not recipients():
        return
    if cache.add(f"clock-warning:{timezone.localdate()}", True, ONE_DAY.total_seconds()):
        url = settings.CASINO_URL + reverse("backoffice:index")
        text = render_to_string(
            "audit/clock.txt", {"now": now, "closed_until": closed_until, "url": url}
        )
        _post_to_each(f"[{Branding.current().name}] The clock is or was wrong", text)


def _post_to_each(subject: str, text: str) -> None:
    for address in recipients():
        outbox.post(EmailMessage(subject, text, to=[address]))
