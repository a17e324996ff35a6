"""Celery tasks for housekeeping: backups, the queue, mail, expired records and strategy cards."""

from allauth.usersessions.models import UserSession
from celery import shared_task, signals
from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts import outbox
from accounts.models import Exclusion, OutgoingMail
from casino.player import closure
from casino.recovery import daily_backups, safeguards
from casino.runtime import celery_internals, heartbeat, mail_folder
from games.audit.models import Report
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
def send_stranded_mail() -> None:
    """Send any mail that was left waiting by a web process that has gone."""
    outbox.thread.wake()


@shared_task
def forget_what_has_expired() -> None:
    """Delete expired sign-ins with their IP addresses, ended exclusions and old mail.

    An exclusion is the hash of an email address that is kept for a time-out.
    """
    Session.objects.filter(expire_date__lt=timezone.now()).delete()
    UserSession.objects.exclude(session_key__in=Session.objects.values("pk")).delete()
    Exclusion.objects.filter(until__lt=timezone.now()).delete()
    OutgoingMail.objects.filter(given_up_at__lt=timezone.now() - outbox.TRIED_FOR).delete()
    mail_folder.delete_old_mail()
    safeguards.delete_old_notes()
    strategy_cards.forget_old_own_tables()


@shared_task
def close_expired_guests() -> None:
    closure.close_expired_guests()


@shared_task
def make_strategy_cards() -> None:
    """Make one pay table's cards, unless an audit is waiting for the worker."""
    if not Report.objects.filter(finished_at=None).exists():
        strategy_cards.make_next()
