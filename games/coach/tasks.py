"""The coach's Celery task, which grades settled hands."""

from core.scheduling import task_sent_if
from games.coach import grading


@task_sent_if(grading.TO_GRADE.has_work)
def grade_hands() -> None:
    """Grade hands in short turns, so that a long backlog keeps no audit waiting for the worker."""
    if not grading.TO_GRADE.catch_up(within_seconds=5):
        grade_hands.delay()
