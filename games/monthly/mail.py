"""Mail each month's report once to each reader of the audit, through the outbox.

A mailing is posted until each reader has it or is refused. So it outlasts the outbox, which a
backup leaves out and which gives up after a day.
"""

import time
from collections.abc import Iterator

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.db import transaction
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.urls import reverse

from accounts import outbox
from accounts.models import Branding, OutgoingMail
from core.months import Month
from games.audit.mail import outcome, recipients
from games.audit.models import DeliveryStatus
from games.monthly import periods
from games.monthly.models import Delivery, Mailing
from games.monthly.report import MonthlyReport

SENDER = "monthly"


def render(report: MonthlyReport, extension: str) -> str:
    context = {
        "report": report,
        "site_name": Branding.current().name,
        "url": settings.CASINO_URL + reverse("backoffice:month", args=[report.month]),
    }
    return render_to_string(f"monthly/mail.{extension}", context)


def due() -> Iterator[Mailing]:
    """Give the mailings that have someone to go to, and nothing in the outbox."""
    for mailing in Mailing.objects.filter(is_done=False).order_by("pk"):
        if not recipients():
            return
        if not _in_the_outbox(mailing).exists() and periods.is_whole(mailing.month):
            yield mailing


def post_due() -> None:
    for mailing in due():
        _post(mailing)
        outbox.thread.wake_on_commit()


def send_now(month: Month) -> Mailing:
    """Mail a whole month, and wait until each reader has been tried.

    This finishes a mailing that is under way, and begins one that is done again.
    """
    with transaction.atomic():
        mailing, _ = Mailing.objects.get_or_create(first_day=month.first_day)
        if Mailing.objects.filter(pk=mailing.pk, is_done=True).update(is_done=False):
            mailing.deliveries.all().delete()
    _post(mailing)
    outbox.send_now(_in_the_outbox(mailing))
    untried = _in_the_outbox(mailing).filter(failures=0)
    while untried.exists():  # a worker took these, and keeps them until its lease ends
        time.sleep(0.1)
        outbox.send_now(untried)
    mailing.refresh_from_db()
    return mailing


def write_mail(key: str) -> EmailMultiAlternatives | None:
    """Write a mail as the outbox sends it, unless another worker has sent it meanwhile."""
    month, address = _read_key(key)
    mailing = Mailing.objects.filter(first_day=month.first_day, is_done=False).first()
    if not mailing or address not in _still_to_get(mailing) or not periods.is_whole(month):
        return None
    report = MonthlyReport(periods.of(month))
    part = f" ({report.period.dates})" if report.period.begins_late else ""
    subject = f"[{Branding.current().name}] Monthly report of {month}{part}: {report.verdict}"
    message = EmailMultiAlternatives(subject, render(report, "txt"), to=[address])
    message.attach_alternative(render(report, "html"), "text/html")
    message.attach(f"report-{month}.csv", report.as_csv(), "text/csv")
    return message


def record_delivery(key: str, failure: outbox.Failure | None) -> None:
    month, address = _read_key(key)
    mailing = Mailing.objects.get(first_day=month.first_day)
    fate, note = outcome(address, failure)
    Delivery.objects.update_or_create(
        {"fate": fate, "note": note}, mailing=mailing, address=address
    )
    _finish_if_nobody_is_left(mailing)


def _post(mailing: Mailing) -> None:
    for address in _still_to_get(mailing):
        outbox.post_by_key(SENDER, f"{mailing.month} {address}")
    _finish_if_nobody_is_left(mailing)


def _finish_if_nobody_is_left(mailing: Mailing) -> None:
    if recipients() and not _still_to_get(mailing):
        # Whoever is still waiting has stopped being a reader.
        mailing.deliveries.filter(fate=DeliveryStatus.WAITING).delete()
        Mailing.objects.filter(pk=mailing.pk).update(is_done=True)


def _still_to_get(mailing: Mailing) -> list[str]:
    decided = {each.address for each in mailing.deliveries.exclude(fate=DeliveryStatus.WAITING)}
    return [address for address in recipients() if address not in decided]


def _in_the_outbox(mailing: Mailing) -> QuerySet[OutgoingMail]:
    return outbox.waiting(SENDER).filter(key__startswith=f"{mailing.month} ")


def _read_key(key: str) -> tuple[Month, str]:
    month, address = key.split(" ", 1)
    return Month.read(month), address
