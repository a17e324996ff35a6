"""The audit's Celery tasks.

A message only prompts a look at the database, so one that is lost or doubled does no harm.
"""

from celery import shared_task

from core import leases
from games.audit import mail, services


@shared_task
def look_for_work() -> None:
    mail.send_alarms()
    mail.warn_of_the_clock()
    while services.conclude_a_report(services.reports_to_conclude()):
        pass
    services.begin_due()
    for _ in range(leases.unclaimed(services.hours_to_do()).count()):
        audit_an_hour.delay()
    if leases.unclaimed(services.reports_to_conclude()).exists():
        look_for_work.delay()
    mail.post_due()


@shared_task
def audit_an_hour() -> None:
    if services.do_an_hour(services.hours_to_do()) and services.reports_to_conclude().exists():
        look_for_work.delay()
