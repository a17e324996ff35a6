import sqlite3
from contextlib import closing

from allauth.usersessions.models import UserSession
from celery import shared_task
from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import Exclusion


@shared_task
def sweep_queue() -> None:
    """The built-in queue marks a message as consumed but never deletes it."""
    if settings.CASINO_QUEUE_FILE:
        with closing(sqlite3.connect(settings.CASINO_QUEUE_FILE, timeout=20)) as queue, queue:
            queue.execute("DELETE FROM kombu_message WHERE NOT visible")


@shared_task
def forget_what_has_expired() -> None:
    """Sign-ins, with the addresses they came from, and the hashes kept for time-outs."""
    Session.objects.filter(expire_date__lt=timezone.now()).delete()
    UserSession.objects.exclude(session_key__in=Session.objects.values("pk")).delete()
    Exclusion.objects.filter(until__lt=timezone.now()).delete()
