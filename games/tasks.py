"""The Celery task that finishes abandoned hands."""

from celery import shared_task

from games.operations import abandoned_hands


@shared_task
def finish_abandoned_hands() -> None:
    abandoned_hands.finish_all()
