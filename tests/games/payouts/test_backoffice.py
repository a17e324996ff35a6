import re
from collections import Counter
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from itertools import chain

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.models import Sum
from django.test.utils import CaptureQueriesContext

from core import gaming_day, guards, paging
from games import backlog
from games.engine import GAMES
from games.models import Hand
from games.payouts.backoffice import BY
from games.payouts.models import PlayerTotal, Total
from tests.support.players import Player, rows_of
from tests.support.worker import catch_up, start_again


def simulate():
    call_command("simulate", hands=400, players=5, days=3, seed=1, verbosity=0)


def categories(exported):
    """The endings of a hand: the category of each line, or how a showdown ended."""
    hand = Hand.objects.get(pk=exported["id"])
    if hand.outcome in ("", "player_wins"):
        return [line.category for line in hand.every_line]
    return [hand.outcome]


@pytest.mark.slow
def test_every_figure_is_that_of_the_hands_it_leads_to(operator):
    simulate()
    for by in BY:
        review = operator.client.get("/admin/payouts/", {"by": by}).context["review"]
        lines = [*chain(*review.prizes().values())] if by == "category" else review.lines()
        found = 0
        for line in lines:
            hands = rows_of(operator.client.get(line.hands_url.replace("?", "csv/?")))
            if by == "category":
                made = sum(categories(hand).count(line.figures.name) for hand in hands)
                assert made == line.figures.hits
                assert all(line.figures.name in categories(hand) for hand in hands)
                found += line.figures.hits
                continue
            side = "side_" if line.is_of_side_bets else ""
            found += line.figures.hands
            assert line.figures.hands == (0 if side else len(hands))
            for name, total in [("stake_cents", "staked_cents"), ("payout_cents", "paid_cents")]:
                assert sum(int(hand[side + name]) for hand in hands) == getattr(line.figures, total)
        every_line = Hand.objects.aggregate(all=Sum("lines"))["all"]
        assert found == (every_line if by == "category" else 400)
        assert len(rows_of(operator.client.get("/admin/payouts/csv/", {"by": by}))) == len(lines)


def test_what_should_be_hit_follows_from_the_decision_made(player, operator):
    hand = player.deal("four_of_a_kind")
    best = player.get(f"hands/{hand['id']}/advice/").json()["choices"][0]
    player.decide(hand, hold=best["hold"])
    review = operator.client.get("/admin/payouts/").context["review"]
    figures, prizes = (
        review.overall.figures,
        [row.figures for row in review.prizes()["Double Joker"]],
    )
    should = {prize.name: prize.expected_hits for prize in prizes if prize.expected_hits}
    chances = {name: ways / best["ways"] for name, ways in best["counts"].items() if ways}
    assert should == pytest.approx(chances)
    assert figures.expected_house_cents == round(125 * (1 - Fraction(best["ev"])))
    assert figures.band_cents == round(
        2 * 125 * 92 * (chances["five_of_a_kind"] * chances["four_of_a_kind"]) ** 0.5
    )
    assert str(figures.best_play_return) == "98.09%"


def test_the_first_page_counts_a_hand_on_the_day_it_ended(player, operator, time_machine, settings):
    settings.TIME_ZONE = "Pacific/Auckland"
    midnight = gaming_day.moment(gaming_day.today() + timedelta(days=1))
    time_machine.move_to(midnight - timedelta(minutes=1))
    Player("other").play("dealer_wins")
    across = player.deal("flush")
    time_machine.move_to(midnight)
    player.decide(across)
    player.deal("nothing")

    page = operator.client.get("/admin/").context
    assert [
        (line.figures.staked_cents, line.figures.paid_cents, players)
        for line, _, players in page["periods"]
    ] == [(125, 500, 1), (1500, 0, 1), (1625, 500, 2)]
    assert (page["owed_cents"], page["open"]["count"]) == (3000_00 - 1125 + 10_000_00, 1)
    assert [str(hand.id) for hand in page["wins"]] == [across["id"]]


def test_a_month_that_is_cut_short_or_not_over_says_so(db, time_machine, settings):
    settings.SESSION_COOKIE_AGE = 10**9
    operator, year = Player("operator", "manager"), gaming_day.today().year + 1
    for month, day in [(1, 10), (1, 31), (2, 1), (3, 5)]:
        time_machine.move_to(datetime(year, month, day, 12, tzinfo=UTC))
        operator.decide(operator.bet().json())

    def parts(**dates):
        page = operator.client.get("/admin/payouts/", {"by": "month", **dates}).text
        return re.findall("<small>([^<]*)", page)

    assert parts() == ["So far, from 1 Mar"]
    assert parts(since=f"{year}-01-20", until="") == ["So far, from 1 Mar", "Only 20 to 31 Jan"]
    rows = rows_of(operator.client.get(f"/admin/payouts/csv/?by=month&since={year}-01-20"))
    assert [(row["month"], row["since"], row["hands"]) for row in rows] == [
        (f"{year}-01", f"{year}-01-20", "1"),
        (f"{year}-02", f"{year}-02-01", "1"),
        (f"{year}-03", f"{year}-03-01", "1"),
    ]


def test_the_first_page_warns_of_an_overdue_audit(operator, time_machine):
    assert "overdue" not in operator.client.get("/admin/").text
    time_machine.move_to(datetime.now(UTC) + timedelta(days=2))
    assert "is overdue" in operator.client.get("/admin/").text


def test_totals_can_be_rebuilt_in_other_batches(db, monkeypatch):
    def totals():
        sums = ("date", "hands", "staked_cents", "paid_cents")
        by_wager = Total.objects.values_list(*sums, "expected_net_microcents", "hits")
        return sorted(by_wager), sorted(PlayerTotal.objects.values_list(*sums))

    simulate()
    at_once = totals()
    start_again()
    monkeypatch.setattr(backlog, "BATCH", 150)
    catch_up()
    assert totals() == at_once


def test_a_large_win_waits_until_it_is_reviewed_with_a_note(player, operator):
    small, large = player.play("flush")["id"], player.play("natural_royal_flush")["id"]
    for note, is_waiting in [(" ", True), ("Replayed: honest.", False)]:
        operator.client.post("/admin/reviews/mark/", {"win": [large, small], "note": note})
        waiting = operator.client.get("/admin/reviews/").context["wins"]
        assert [str(hand.id) for hand in waiting] == [large] * is_waiting
    assert Hand.objects.get(review__note="Replayed: honest.").payout_cents == 750_00


def test_a_managers_own_win_is_left_to_another_manager(operator):
    form = {"win": operator.play("natural_royal_flush")["id"], "note": "Fine."}
    other = Player("other", "manager")
    assert "Leave it to another" in operator.client.post("/admin/reviews/mark/", form).text
    assert "1 marked" in other.client.post("/admin/reviews/mark/", form, follow=True).text


@pytest.mark.parametrize(
    "damage",
    [{"category": "royal_flush"}, {"outcome": "?"}, {"units": 7}, {"game": "caribbean-stud"}],
)
def test_a_damaged_hand_still_counts_and_can_be_looked_into(player, operator, damage):
    hand = player.play("natural_royal_flush")
    guards.remove()
    Hand.objects.update(**damage)
    for path in (
        *("", "payouts/", "reviews/", "games/hand/", f"games/hand/{hand['id']}/change/"),
        f"accounts/user/{player.user.pk}/change/",
    ):
        assert "$750.00" in operator.client.get(f"/admin/{path}").text, path
    assert operator.client.get("/admin/payouts/?by=category").status_code == 200


def test_the_main_pages_take_no_statement_for_each_row(operator):
    simulate()
    player_id = Hand.objects.first().player_id
    for path in ("", "payouts/", "games/hand/", f"accounts/user/{player_id}/change/"):
        with CaptureQueriesContext(connection) as statements:
            assert operator.client.get(f"/admin/{path}").status_code == 200
        shapes = Counter(re.sub(r"'[^']*'|\d+", "", each["sql"]) for each in statements)
        assert max(shapes.values()) <= 2 * len(GAMES) < paging.PAGE
