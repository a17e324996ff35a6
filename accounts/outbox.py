"""The outbox: all mail waits here, as rows, until a mail server has taken it.

A thread of its own sends it, so that no request waits for a mail server, and no mail for an audit.
"""

import json
import logging
import re
import smtplib
from collections.abc import Callable
from datetime import timedelta
from threading import Event, Lock, Thread
from typing import NamedTuple

from cryptography.fernet import InvalidToken
from django.conf import settings
from django.core.mail import EmailMessage
from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import OutgoingMail, User
from core import leases
from core.encryption import cipher

logger = logging.getLogger(__name__)
LONGEST_WAIT_SECONDS = 60
LOOK_AGAIN_SECONDS = 2
AFTER_AN_ERROR_SECONDS = 30
TRIED_FOR = timedelta(days=1)
ACCOUNT_HEADER = "X-Casino-Account"  # by which a closure finds the account's saved mail


class Failure(NamedTuple):
    error: Exception
    is_final: bool  # whether it is useless to post this mail again


class Sender(NamedTuple):
    """An app that writes its mail only as it is sent, and keeps its own record of what came of it.

    `write` gives the mail that has a key, or None if it is no longer wanted. `record` is told of
    each try, with no failure if the mail went.
    """

    write: Callable[[str], EmailMessage | None]
    record: Callable[[str, Failure | None], None]


_senders: dict[str, Sender] = {}


def register(name: str, sender: Sender) -> None:
    _senders[name] = sender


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


def post_by_key(sender: str, key: str) -> None:
    """Put a registered sender's mail in the outbox, unless it is there. This wakes no thread."""
    OutgoingMail.objects.get_or_create(sender=sender, key=key)


def has_no_mail_server() -> bool:
    return bool(settings.EMAIL_BACKEND.endswith(".FolderBackend"))


def waiting(sender: str = "") -> QuerySet[OutgoingMail]:
    """Give one sender's waiting mail, or by default the mail that holds its own text."""
    return OutgoingMail.objects.filter(sender=sender, given_up_at=None)


def failed() -> QuerySet[OutgoingMail]:
    return OutgoingMail.objects.filter(sender="", failures__gt=0)


def delayed() -> QuerySet[OutgoingMail]:
    """Give the waiting mail that has failed for a reason other than its address."""
    return failed().filter(given_up_at=None, is_address_at_fault=False)


def send_due() -> bool:
    """Send every mail that is due, and say whether any is still waiting afterwards."""
    unsent = OutgoingMail.objects.filter(sender__in=["", *_senders], given_up_at=None)
    send_now(unsent)
    return unsent.exists()


def send_now(mails: QuerySet[OutgoingMail]) -> None:
    """Try each of these once, on this thread, if it is due and nobody else is sending it.

    Only once, or a few that fail slowly would fall due again in turn, and the rest never be tried.
    """
    tried: list[int] = []
    while mail := _claim_next(mails.exclude(pk__in=tried)):
        tried.append(mail.pk)
        _send(mail)


def _claim_next(mails: QuerySet[OutgoingMail]) -> OutgoingMail | None:
    """Put mail with its own text before any sender's, as a player may be waiting for its link."""
    return leases.claim(mails.filter(sender=""), "send_after") or leases.claim(mails, "send_after")


def _send(mail: OutgoingMail) -> None:
    sender = _senders.get(mail.sender)
    # A fault in a sender's own code is raised, and its mail is tried again when the lease ends.
    message = sender.write(mail.key) if sender else None
    try:
        if message:
            message.send()
        elif not sender:
            _decrypted(mail).send()
    except (OSError, ValueError, InvalidToken) as error:
        _note_a_failure(mail, sender, error)
        return
    if sender and message:
        sender.record(mail.key, None)
    mail.delete()


def _decrypted(mail: OutgoingMail) -> EmailMessage:
    return EmailMessage(**json.loads(cipher("mail").decrypt(mail.encrypted)))


def _note_a_failure(mail: OutgoingMail, sender: Sender | None, error: Exception) -> None:
    """Retry for a day, unless the address is refused for good or the mail is broken."""
    now, row = timezone.now(), OutgoingMail.objects.filter(pk=mail.pk)
    refusal, is_old = _refusal_of_the_address(error), now > mail.posted_at + TRIED_FOR
    is_final = refusal >= 500 or not isinstance(error, OSError) or (is_old and refusal > 0)
    if sender:
        sender.record(mail.key, Failure(error, is_final))
    counted = {"failures": mail.failures + 1, "is_address_at_fault": bool(refusal)}
    if not is_final and not is_old:
        wait = timedelta(seconds=min(2 << mail.failures, LONGEST_WAIT_SECONDS))
        row.update(**counted, send_after=now + wait)
    elif sender:
        row.delete()
    else:
        row.update(**counted, given_up_at=now, encrypted="")
    outcome = "was given up" if is_final or (is_old and not sender) else "will be tried again"
    logger.error("A mail was not sent, and %s: %s", outcome, _without_address(error))


def _refusal_of_the_address(error: Exception) -> int:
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


class MailThread:
    """Calls `send_due` whenever it is woken, and again for as long as that says mail is left."""

    def __init__(self) -> None:
        self._woken, self._lock = Event(), Lock()
        self._thread: Thread | None = None

    @property
    def is_running(self) -> bool:
        return bool(self._thread and self._thread.is_alive())

    def wake_on_commit(self) -> None:
        transaction.on_commit(self.wake)

    def wake(self) -> None:
        with self._lock:
            self._woken.set()
            if not self.is_running:
                self._thread = Thread(target=self._run, name="mail", daemon=True)
                self._thread.start()

    def _run(self) -> None:
        while True:
            self._woken.clear()
            if seconds := self._send_once():
                self._woken.wait(seconds)
                continue
            with self._lock:
                if not self._woken.is_set():
                    self._thread = None
                    return

    def _send_once(self) -> int:
        """Send what is due. Give the seconds until the next try, or 0 if nothing is left."""
        try:
            return LOOK_AGAIN_SECONDS if send_due() else 0
        except Exception:
            logger.exception("Mail could not be sent.")
            return AFTER_AN_ERROR_SECONDS
        finally:
            connection.close()


thread = MailThread()
