"""The Celery tasks that complete the entrants' scores, and make the weekly tournaments."""

from core.scheduling import task_sent_if
from games.tournaments import scores, series


@task_sent_if(scores.has_work)
def complete_scores() -> None:
    """Work in short turns, so that a long backlog keeps no audit waiting for the worker."""
    if not scores.catch_up(within_seconds=5):
        complete_scores.delay()


@task_sent_if(lambda: series.due().exists())
def repeat_tournaments() -> None:
    series.make_those_due()
