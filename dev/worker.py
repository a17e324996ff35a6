"""The development site's Celery worker."""

from django.conf import settings
from django.core.management import execute_from_command_line


def log_plain_tracebacks() -> None:
    del settings.LOGGING["handlers"]["console"]["formatter"]  # which writes JSON


def run_the_worker() -> None:
    log_plain_tracebacks()
    execute_from_command_line(["dev", "worker", "--beat"])
