"""Mail to players waits here, as rows, until a mail server has taken it."""

import json
import logging
import re
import smtplib
from datetime import timedelta

from cryptography.fernet import InvalidToken
from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import OutgoingMail, User
from casino.common import leases
from casino.common.encryption import cipher
from casino.common.mail_thread import MailThread

logger = logging.getLogger(__name__)
LONGEST_WAIT_SECONDS = 60
TRIED_FOR = timedelta(days=1)
ACCOUNT_HEADER = "X-Casino-Account"  # by which a closure finds the account's saved mail


def post(mail: EmailMessage, about: User | None = None) -> OutgoingMail:
    """Put a mail in the outbox, to be sent once the transaction commits.

    It is encrypted, because whoever could read a one-use link in the database could use it.
    """
    headers = {ACCOUNT_HEADER: about.identity} if about and has_no_mail_server() else {}
    parts = {"subject": mail.subject, "body": mail.body, "to": mail.to, "headers": headers}
    fields = json.dumps(parts)
    row = OutgoingMail.objects.create(encrypted=cipher("mail").encrypt(fields.encode()).decode())
    thread.wake_on_commit()
    return row


def has_no_mail_server() -> bool:
    return bool(settings.EMAIL_BACKEND.endswith(".FolderBackend"))


def waiting() -> QuerySet[OutgoingMail]:
    return OutgoingMail.objects.filter(given_up_at=None)


def failed() -> QuerySet[OutgoingMail]:
    return OutgoingMail.objects.filter(failures__gt=0)


def delayed() -> QuerySet[OutgoingMail]:
    """Give the waiting mail that has failed for a reason other than its address."""
    return failed().filter(given_up_at=None, is_address_at_fault=False)


def send_due() -> bool:
    """Send every mail that is due, and say whether any is still waiting afterwards."""
    while mail := leases.claim(waiting(), "send_after"):
        row = OutgoingMail.objects.filter(pk=mail.pk)
        try:
            EmailMessage(**json.loads(cipher("mail").decrypt(mail.encrypted))).send()
        except (OSError, ValueError, InvalidToken) as error:
            _note_a_failure(mail, error)
        else:
            row.delete()
    return waiting().exists()


def _note_a_failure(mail: OutgoingMail, error: Exception) -> None:
    now, row = timezone.now(), OutgoingMail.objects.filter(pk=mail.pk)
    refusal = refusal_of_the_address(error)
    failure = {"failures": mail.failures + 1, "is_address_at_fault": bool(refusal)}
    if is_final(error) or now > mail.posted_at + TRIED_FOR:
        row.update(**failure, given_up_at=now, encrypted="")
        outcome = "was given up"
    else:
        wait = timedelta(seconds=min(2 << mail.failures, LONGEST_WAIT_SECONDS))
        row.update(**failure, send_after=now + wait)
        outcome = "will be tried again"
    logger.error("A mail was not sent, and %s: %s", outcome, _without_address(error))


def is_final(error: Exception) -> bool:
    """Say whether a retry is useless: the address is refused for good, or the mail is broken."""
    return refusal_of_the_address(error) >= 500 or not isinstance(error, OSError)


def refusal_of_the_address(error: Exception) -> int:
    """Give the SMTP code with which the recipient's address was refused, or 0 if it was not.

    A server that wants the site to sign in also says so by refusing the address. That gives 0.
    """
    if not isinstance(error, smtplib.SMTPRecipientsRefused):
        return 0
    code, reply = min(error.recipients.values())
    is_of_the_site = code in (421, 530) or re.search(rb"(?i)relay|authenticat", reply)
    return 0 if is_of_the_site else code


def _without_address(error: Exception) -> str:
    """Describe an error for the log, without any text that may quote the player's address."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return f"the address was refused with {min(error.recipients.values())[0]}"
    if isinstance(error, smtplib.SMTPResponseException):
        return f"{type(error).__name__} {error.smtp_code}"
    return repr(error) if isinstance(error, OSError) else type(error).__name__


thread = MailThread(send_due)
