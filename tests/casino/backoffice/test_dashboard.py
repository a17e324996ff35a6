from datetime import date

from django.core.management import call_command
from django.db import connection

from casino.backoffice import dashboard
from core import gaming_day
from games.engine.caribbean_stud import ACE_KING, strength
from games.models import Hand
from games.payouts.selectors import count_players
from games.selectors import wins_of_at_least
from tests.support.tables import Friends

HANDS = 2000


def assert_fewer_steps_than_hands(query, *arguments):
    if connection.vendor == "sqlite":  # which can count the steps of its queries
        steps = []
        connection.connection.set_progress_handler(lambda: steps.append(1), 1)
        try:
            query(*arguments)
        finally:
            connection.connection.set_progress_handler(None, 1)
        assert 0 < len(steps) < HANDS


def test_the_largest_wins_are_found_without_reading_every_hand(db):
    call_command("simulate", hands=HANDS, players=20, seed=1, verbosity=0)
    since = date(2000, 1, 1)
    most_cents = max(hand.total.payout_cents for hand in Hand.objects.exclude(ended_at=None))
    assert dashboard._wins_since(since)[0].total.payout_cents == most_cents
    assert_fewer_steps_than_hands(dashboard._wins_since, since)


def test_equal_wins_keep_one_order_with_the_latest_first(db):
    friends = Friends(3)
    for _ in range(3):
        friends.plant(lambda deal: strength(deal.dealer_cards) < ACE_KING)
        friends.play()
    latest_first = list(Hand.objects.order_by("-dealt_at", "-pk"))
    assert dashboard._wins_since(date(2000, 1, 1)) == latest_first[:5]
    assert list(wins_of_at_least(1)) == latest_first


def test_players_are_counted_without_reading_every_hand(db):
    call_command("simulate", hands=HANDS, players=20, days=2, seed=1, verbosity=0)
    days = date(2000, 1, 1), gaming_day.today()
    assert count_players(*days) == Hand.objects.values("player").distinct().count()
    assert_fewer_steps_than_hands(count_players, *days)
