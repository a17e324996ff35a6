"""The Celery task that keeps the daily totals."""

from core.scheduling import task_sent_if
from games.payouts import services


@task_sent_if(lambda: services.TO_TOTAL.has_work() or services.unpriced_tables().exists())
def total_hands() -> None:
    """Total hands in short turns, so that a long backlog keeps no audit waiting for the worker."""
    services.store_prices()
    if not services.TO_TOTAL.catch_up(within_seconds=5):
        total_hands.delay()
