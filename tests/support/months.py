import io
import json
from contextlib import suppress
from datetime import timedelta

from django.core.management import call_command

from accounts import outbox
from core import gaming_day
from games.audit import services as audit_services
from games.monthly import mail


def seal_up_to_yesterday():
    return list(audit_services.audit(gaming_day.today() - timedelta(days=1)))


def send_due():
    """A test's transaction never commits, so no thread sends the reports. This does."""
    mail.post_due()
    outbox.send_due()


def printed(month, *options):
    with suppress(SystemExit):  # which is how the command says that there is a finding
        call_command("report", "--month", month, *options, stdout=(output := io.StringIO()))
    return output.getvalue()


def report_of(month):
    return json.loads(printed(month, "--json"))
