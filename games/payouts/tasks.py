"""The Celery task that keeps the daily totals."""

from celery import shared_task

from games.payouts import services


@shared_task
def total_hands() -> None:
    """Total hands in short turns, so that a long backlog keeps no audit waiting for the worker."""
    services.store_prices()
    if not services.TO_TOTAL.catch_up(within_seconds=5):
        total_hands.delay()
