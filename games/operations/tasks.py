from celery import shared_task

from games.operations import abandoned_hands


@shared_task(name="games.coach.tasks.finish_abandoned_hands")  # as it was released
def finish_abandoned_hands() -> None:
    abandoned_hands.finish_all()
