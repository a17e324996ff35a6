"""A month falls due for its mail in the transaction that seals its last day.

So no crash can lose a month, and an upgrade mails none that was sealed before it.
"""

from typing import Any

from django.dispatch import receiver

from core import gaming_day
from core.months import Month
from games.audit import signals
from games.audit.models import Report
from games.monthly import periods
from games.monthly.models import Mailing


@receiver(signals.day_sealed)
def begin_the_mailing(report: Report, **_: Any) -> None:
    month = Month.of(report.date)
    if report.date == month.last_day and _is_worth_a_mail(month):
        Mailing.objects.get_or_create(first_day=month.first_day)


def _is_worth_a_mail(month: Month) -> bool:
    """After months away, a site mails only the last of them, and those in which money moved."""
    period = periods.if_any(month)
    if period is None:
        return False
    is_the_latest = month >= Month.of(gaming_day.today()).previous
    return is_the_latest or period.sealings().exclude(figures__transfers=0).exists()
