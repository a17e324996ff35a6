"""Where mail goes when there is no SMTP server."""

import re
import secrets
import sys
from collections.abc import Sequence

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone


class FolderBackend(BaseEmailBackend):
    """Saves each mail as an `.eml` file, and prints its links on the console."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        folder = settings.CASINO_DATA_DIR / "mail"
        folder.mkdir(mode=0o700, exist_ok=True)
        for mail in email_messages:
            path = folder / f"{timezone.now():%Y%m%d-%H%M%S}-{secrets.token_hex(4)}.eml"
            path.write_bytes(mail.message().as_bytes())
            links = dict.fromkeys(re.findall(r"https?://\S+", str(mail.body)))
            heading = f"Mail to {', '.join(mail.to)}: {mail.subject}"
            print(heading, path, *links, sep="\n  ", file=sys.stderr, flush=True)
        return len(email_messages)
