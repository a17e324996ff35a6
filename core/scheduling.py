"""Celery tasks that beat sends only when there is work for them.

Every message is written to disk, so asking first keeps a site that is at rest from wearing it out.
"""

from collections.abc import Callable
from typing import Any

from celery import Task, shared_task


def task_sent_if(is_needed: Callable[[], bool]) -> Callable[[Callable[[], None]], "Task[[], None]"]:
    """Make a function a task. Beat calls `is_needed` itself, and sends nothing meanwhile."""
    attributes: Any = {"is_needed": staticmethod(is_needed)}
    return lambda work: shared_task(**attributes)(work)
