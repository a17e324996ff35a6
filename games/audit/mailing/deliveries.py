"""Send a report to each of its readers separately, and record what became of each mail."""

import logging
import smtplib

from django.conf import settings
from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts import outbox, roles
from games.audit.mailing.message import ReportMail
from games.audit.models import Delivery, DeliveryStatus, Report

logger = logging.getLogger(__name__)
_ANSWERS_TO_ONE_MAIL = (smtplib.SMTPRecipientsRefused, smtplib.SMTPDataError)
NOBODY = "Nobody to send it to: add an operator, or set CASINO_AUDIT_EMAILS."


def recipients() -> list[str]:
    if settings.CASINO_AUDIT_EMAILS:
        return list(dict.fromkeys(settings.CASINO_AUDIT_EMAILS))
    return [each.email for each in roles.operators_who_may("audit.view_report") if each.email]


def send(report: Report) -> bool:
    """Mail a report to whoever is still waiting for it. Say whether to try other reports now."""
    row, addresses = Report.objects.filter(pk=report.pk), recipients()
    report.deliveries.filter(fate=DeliveryStatus.WAITING).exclude(address__in=addresses).delete()
    if not addresses:
        row.update(mail_note=NOBODY)
        return False
    decided = set(
        report.deliveries.exclude(fate=DeliveryStatus.WAITING).values_list("address", flat=True)
    )
    mail, server_fault = ReportMail(report), None
    for address in (each for each in addresses if each not in decided):
        error = server_fault or _try(mail, address)
        if isinstance(error, OSError) and not isinstance(error, _ANSWERS_TO_ONE_MAIL):
            server_fault = error  # the others would only wait for the same answer
        fate, note = _outcome(report, address, error)
        outcome = {"fate": fate, "note": note, "tried_at": timezone.now()}
        Delivery.objects.update_or_create(outcome, report=report, address=address)

    deliveries = list(report.deliveries.order_by("pk"))
    fates = {each.fate for each in deliveries}
    row.update(mail_note=" ".join(each.note for each in deliveries))
    if DeliveryStatus.WAITING not in fates:
        row.update(
            **{"mailed_at": timezone.now()}
            if DeliveryStatus.SENT in fates
            else {"mail_after": None}
        )
    return server_fault is None


def undelivered() -> list[Delivery]:
    """Give the latest delivery to each reader whom it did not reach."""
    of_the_address = Delivery.objects.filter(address=OuterRef("address"))
    is_latest = ~Exists(of_the_address.filter(tried_at__gt=OuterRef("tried_at")))
    failed = list(
        Delivery.objects.filter(is_latest).exclude(fate=DeliveryStatus.SENT).order_by("address")
    )
    readers = recipients() if failed else []
    return [each for each in failed if each.address in readers]


def _try(mail: ReportMail, address: str) -> Exception | None:
    mail.to = [address]
    try:
        mail.send()
    except (OSError, ValueError) as error:
        logger.warning("%s could not be mailed: %s", mail.subject, _cause(error))
        return error
    return None


def _outcome(report: Report, address: str, error: Exception | None) -> tuple[DeliveryStatus, str]:
    if error is None and outbox.has_no_mail_server():
        return (
            DeliveryStatus.SENT,
            f"Saved for {address} in the data folder, as EMAIL_URL is not set.",
        )
    if error is None:
        return DeliveryStatus.SENT, f"Sent to {address}."
    is_old = timezone.now() > (report.finished_at or report.begun_at) + outbox.TRIED_FOR
    if outbox.is_final(error) or (is_old and outbox.refusal_of_the_address(error)):
        return DeliveryStatus.REFUSED, f"Not delivered to {address}: {_cause(error)}."
    return (
        DeliveryStatus.WAITING,
        f"Not yet delivered to {address}: {_cause(error)}. It is tried again.",
    )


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
