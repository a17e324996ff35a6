"""The Celery task that finishes abandoned hands."""

from celery import shared_task

from games.operations import abandoned_hands


@shared_task(name="games.coach.tasks.finish_abandoned_hands")  # keeps its released name
def finish_abandoned_hands() -> None:
    abandoned_hands.finish_all()
