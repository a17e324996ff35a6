"""The Celery task that posts the monthly report."""

from core.scheduling import task_sent_if
from games.monthly import mail


@task_sent_if(lambda: any(mail.due()))
def post_reports() -> None:
    mail.post_due()
