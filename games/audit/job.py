"""The worker's share of auditing, as a job: its memory goes back when its process ends."""

import time

import django


def audit_for_a_while(seconds: float) -> None:
    """Audit whatever nobody else has claimed, until none is left or the time is up."""
    django.setup()

    from accounts.services import installation
    from games.audit import services

    installation.load_settings()
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        services.begin_due()
        if not (
            services.conclude_a_report(services.reports_to_conclude())
            or services.do_an_hour(services.hours_to_do())
        ):
            return
