"""The Celery task that finishes abandoned hands."""

from core.scheduling import task_sent_if
from games import services


@task_sent_if(lambda: services.abandoned_hands().exists())
def finish_abandoned_hands() -> None:
    services.finish_abandoned_hands()
