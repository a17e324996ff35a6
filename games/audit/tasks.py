"""The audit's Celery tasks.

A message only prompts a look at the database, so one that is lost or doubled does no harm.
"""

from celery import shared_task

from casino.common import leases
from games.audit import jobs, mail


@shared_task
def look_for_work() -> None:
    mail.send_alarms()
    mail.warn_of_the_clock()
    while jobs.conclude_a_report(jobs.reports_to_conclude()):
        pass
    jobs.begin_due()
    for _ in range(leases.unclaimed(jobs.hours_to_do()).count()):
        audit_an_hour.delay()
    if leases.unclaimed(jobs.reports_to_conclude()).exists():
        look_for_work.delay()
    mail.post_due()


@shared_task
def audit_an_hour() -> None:
    if jobs.do_an_hour(jobs.hours_to_do()) and jobs.reports_to_conclude().exists():
        look_for_work.delay()
