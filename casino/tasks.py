import sqlite3
from contextlib import closing

from allauth.usersessions.models import UserSession
from celery import shared_task
from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts import outbox
from accounts.models import Exclusion, OutgoingMail


@shared_task
def sweep_queue() -> None:
    """The built-in queue marks a message as consumed but never deletes it."""
    if settings.CASINO_QUEUE_FILE:
        with closing(sqlite3.connect(settings.CASINO_QUEUE_FILE, timeout=20)) as queue, queue:
            queue.execute("DELETE FROM kombu_message WHERE NOT visible")


@shared_task
def send_stranded_mail() -> None:
    """A web process sends its own mail. This takes over from one that has gone."""
    outbox.thread.wake()


@shared_task
def forget_what_has_expired() -> None:
    """Sign-ins, with the addresses they came from, hashes kept for time-outs, and failed mail."""
    Session.objects.filter(expire_date__lt=timezone.now()).delete()
    UserSession.objects.exclude(session_key__in=Session.objects.values("pk")).delete()
    Exclusion.objects.filter(until__lt=timezone.now()).delete()
    OutgoingMail.objects.filter(given_up_at__lt=timezone.now() - outbox.TRIED_FOR).delete()
