from datetime import UTC, datetime

import pytest
from django.utils import timezone

from core import guards
from games.models import PayTable
from tests.support.players import Player


@pytest.fixture
def clock(db, time_machine, settings, monkeypatch):
    """Sets the time, from the site's opening at noon on 1 March 2027.

    The triggers are off, so that a test can plant a fault behind them. The audit is kept from
    noticing that, which test_sealed_days.py tests apart.
    """

    def set_to(day, hour=12, minute=0):
        time_machine.move_to(datetime(2027, 3, day, hour, minute, tzinfo=UTC))

    settings.SESSION_COOKIE_AGE = 10**8
    set_to(1)
    guards.remove()
    monkeypatch.setattr("games.audit.checks.sealed_days.check_guards", lambda report: ())
    PayTable.objects.update(published_at=timezone.now())
    return set_to


@pytest.fixture
def player(clock):
    return Player()


@pytest.fixture
def smtp(smtp, settings):
    settings.CASINO_AUDIT_EMAILS = ["books@example.org"]
    return smtp
