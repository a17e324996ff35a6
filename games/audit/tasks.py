"""The audit's Celery tasks.

A message only prompts a look at the database, so one that is lost or doubled does no harm.
"""

from celery import shared_task

from core import jobs
from core.scheduling import task_sent_if
from games.audit import mail, services
from games.audit.job import audit_for_a_while

# The worker gets back to its other tasks about this often. An audit must finish, however large its
# day, so the limit is only for one that hangs.
TURN_SECONDS = 30
LIMITS = jobs.Limits(seconds=3600, megabytes=None, gives_way=False)


def look_for_work() -> bool:
    """Post the mail and begin the audits that are due. Say whether there is auditing to do."""
    mail.send_alarms()
    mail.warn_of_the_clock()
    services.begin_due()
    mail.post_due()
    return services.has_unclaimed_work()


@task_sent_if(look_for_work)
def audit() -> None:
    if services.has_unclaimed_work():
        take_a_turn.apply_async(expires=2)  # for any other worker that is free to join in
        take_a_turn()


@shared_task
def take_a_turn() -> None:
    if not services.has_unclaimed_work():
        return
    try:
        jobs.run(LIMITS, audit_for_a_while, TURN_SECONDS)
    except jobs.Failed as failure:
        services.note_trouble(failure)
        raise
    mail.post_due()
