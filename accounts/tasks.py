"""The Celery tasks that look after accounts and their mail."""

from celery import shared_task

from accounts import outbox
from accounts.services import closure


@shared_task
def send_stranded_mail() -> None:
    """Send any mail that was left waiting by a web process that has gone."""
    outbox.thread.wake()


@shared_task
def close_expired_guests() -> None:
    closure.close_expired_guests()
