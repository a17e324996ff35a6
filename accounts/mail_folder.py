"""An email backend that saves mail in the data folder, for a site with no SMTP server."""

import re
import secrets
import sys
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from datetime import timedelta
from email.message import Message
from email.parser import BytesHeaderParser
from pathlib import Path

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone

from accounts.outbox import ACCOUNT_HEADER

KEPT_FOR = timedelta(days=3)  # as long as the links in it last
_HEADER_BYTES = 8192


class FolderBackend(BaseEmailBackend):
    """Saves each mail as an `.eml` file, and names the file on the console.

    A terminal is shown the mail's links too. A log is not, as others may read it, and for long.
    """

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        _folder().mkdir(mode=0o700, exist_ok=True)
        for mail in email_messages:
            path = _folder() / f"{timezone.now():%Y%m%d-%H%M%S}-{secrets.token_hex(4)}.eml"
            path.write_bytes(mail.message().as_bytes())
            lines = [f"A mail is saved in {path}"]
            if sys.stderr.isatty():
                links = dict.fromkeys(re.findall(r"https?://\S+", str(mail.body)))
                lines = [f"Mail to {', '.join(mail.to)}: {mail.subject}", str(path), *links]
            print(*lines, sep="\n  ", file=sys.stderr, flush=True)
        return len(email_messages)


def delete_old_mail() -> None:
    for path, _ in _temporary_mail():
        with suppress(FileNotFoundError):
            if abs(time.time() - path.stat().st_mtime) > KEPT_FOR.total_seconds():
                path.unlink()


def delete_mail_of(identity: str, addresses: Collection[str]) -> None:
    for path, headers in _temporary_mail():
        owner = headers[ACCOUNT_HEADER]
        if owner == identity or (not owner and str(headers["To"]).lower() in addresses):
            path.unlink(missing_ok=True)


def _temporary_mail() -> Iterator[tuple[Path, Message]]:
    """Yield every saved mail but the audits, which hold seals, and alone have several parts."""
    for path in _folder().glob("????????-??????-????????.eml"):
        with suppress(FileNotFoundError):
            with path.open("rb") as file:
                headers = BytesHeaderParser().parsebytes(file.read(_HEADER_BYTES))
            if headers.get_content_maintype() != "multipart":
                yield path, headers


def _folder() -> Path:
    return Path(settings.CASINO_DATA_DIR, "mail")
