import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import backlog
from games.payouts import selectors, services
from games.payouts.models import Total
from tests.support.worker import catch_up

OWN_PAGES = [
    *("/", "/statistics/", "/api/v1/me/accuracy/"),
    "/api/v1/games/double-joker/practice/?kind=mistakes",
]
OPERATORS_PAGES = [
    *("/admin/", "/admin/payouts/", "/admin/payouts/?by=category"),
    *("/admin/accounts/user/?sort=winners", "/admin/accounts/user/{player}/change/"),
]


def read(client, path):
    """Give what the page shows, and the statements by which it wrote."""
    with CaptureQueriesContext(connection) as statements:
        answer = client.get(path)
    assert answer.status_code == 200
    writes = [each["sql"] for each in statements if not each["sql"].lstrip().startswith("SELECT")]
    return re.sub(r'name="(csrfmiddlewaretoken|nonce)" value="\w+"', "", answer.text), writes


@pytest.mark.parametrize("path", OWN_PAGES + OPERATORS_PAGES)
def test_a_page_writes_nothing_and_shows_the_same_before_the_worker_as_after(
    player, operator, path
):
    client = player.client if path in OWN_PAGES else operator.client
    path = path.format(player=player.user.pk)
    player.play("flush")
    catch_up()
    player.decide(player.deal("five_of_a_kind"), hold=[0])
    player.play("player_wins", side_bet=True)
    before, writes = read(client, path)
    catch_up()
    assert (before, writes) == (read(client, path)[0], [])


def test_a_hand_that_the_worker_stores_while_a_page_reads_counts_once(player, monkeypatch):
    player.play("flush")

    def total_as_the_worker_does_too(hands):
        services.TO_TOTAL.catch_up()
        return services.unsaved_totals(hands)

    monkeypatch.setattr(selectors, "unsaved_totals", total_as_the_worker_does_too)
    totals, is_up_to_date = selectors.payout_totals(since=None)
    assert (totals.summed().hands, is_up_to_date) == (1, True)


def test_a_page_says_so_when_the_worker_is_over_a_batch_behind(player, operator, monkeypatch):
    monkeypatch.setattr(backlog, "BATCH", 1)
    player.play("flush")
    assert operator.client.get("/admin/").context["is_up_to_date"]
    player.play("straight")
    assert not operator.client.get("/admin/").context["is_up_to_date"]


def test_the_totals_are_kept_with_no_coach(player):
    player.play("flush")
    services.TO_TOTAL.catch_up()
    assert (Total.objects.get().hands, player.user.hands.get().is_graded) == (1, False)
