from datetime import datetime

import pytest
from django.utils import timezone

from core import guards
from games.models import PayTable


@pytest.fixture
def clock(db, time_machine, settings):
    """Sets the time in Auckland, from the site's opening at noon on 30 March 2027."""

    def set_to(moment):
        at = datetime.fromisoformat(f"2027-{moment}")
        time_machine.move_to(timezone.make_aware(at).timestamp())

    settings.TIME_ZONE = settings.CASINO_TIME_ZONE = "Pacific/Auckland"
    settings.SESSION_COOKIE_AGE = 10**8
    settings.CASINO_AUDIT_EMAILS = ["books@example.org"]
    set_to("03-30 12:00")
    with guards.lifted():
        PayTable.objects.update(published_at=timezone.now())
    return set_to
