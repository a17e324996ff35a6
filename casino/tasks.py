"""Celery tasks for housekeeping: backups, the queue, old files and strategy cards."""

from celery import shared_task, signals
from django.conf import settings

from accounts.services import closure
from casino.recovery import daily_backups, safeguards
from casino.runtime import celery_internals, heartbeat
from core.scheduling import task_sent_if
from games.audit.models import Report
from games.club import rare_hands
from games.coach import strategy_cards

signals.task_postrun.connect(heartbeat.record)


@shared_task
def back_up_if_due() -> None:
    daily_backups.make_if_due()


@shared_task
def sweep_queue() -> None:
    if settings.CASINO_QUEUE_FILE:
        celery_internals.delete_consumed_messages(settings.CASINO_QUEUE_FILE)


@shared_task
def forget_what_has_expired() -> None:
    closure.forget_what_has_expired()
    safeguards.delete_old_notes()
    rare_hands.forget_the_old()
    strategy_cards.forget_what_has_expired()


@task_sent_if(strategy_cards.has_work)
def make_strategy_cards() -> None:
    """Make one pay table's cards, unless an audit is waiting for the worker."""
    if not Report.objects.filter(finished_at=None).exists():
        strategy_cards.make_next()
