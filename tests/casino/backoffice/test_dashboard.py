from datetime import date

import pytest
from django.core.management import call_command
from django.db import connection

from casino.backoffice import dashboard

HANDS = 2000


def test_sqlite_finds_the_largest_wins_without_reading_every_hand(db):
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite counts the steps of a query.")
    call_command("simulate", hands=HANDS, players=20, seed=1, verbosity=0)
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 1)
    try:
        wins = dashboard._wins_since(date(2000, 1, 1))
    finally:
        connection.connection.set_progress_handler(None, 1)
    assert len(wins) == dashboard.WINS_SHOWN
    assert 0 < len(steps) < HANDS
