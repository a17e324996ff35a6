"""The Celery task that finishes abandoned hands."""

from celery import shared_task

from games import services


@shared_task
def finish_abandoned_hands() -> None:
    services.finish_abandoned_hands()
