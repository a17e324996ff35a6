from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.players import MACHINE, STUD, Player, books


@pytest.fixture
def clock(db, time_machine, settings):
    """Gaming days run from 05:00 UTC."""
    settings.TIME_ZONE = "America/New_York"

    def set_to(day, hour, minute=0):
        time_machine.move_to(datetime(2027, 1, day, hour, minute, tzinfo=UTC), tick=False)

    set_to(4, 12)
    return set_to


@pytest.fixture
def player(clock):
    return Player()


def code(answer):
    return answer.json().get("code", answer.status_code)


def test_a_bet_may_reach_the_limit_but_not_pass_it(player):
    player.limit(250)
    player.play("nothing")
    player.play("two_pairs")
    assert player.get("me/").json()["lost_today_cents"] == 125
    bet, before = player.a_bet(coin_cents=50, coins=3), books()
    refusal = player.post(f"games/{MACHINE}/hands/", bet)
    assert (refusal.status_code, code(refusal), books()) == (403, "limit_reached", before)
    for fact in ("$1.50", "$2.50", "$1.25", "5 January 2027 at 00:00 EST"):
        assert fact in refusal.json()["detail"]
    assert refusal.json()["lifts_at"] == "2027-01-05T05:00:00Z"
    assert code(player.bet()) == 201


def test_stud_counts_three_antes_and_so_does_its_open_hand(player):
    player.limit(1499)
    assert code(player.bet(STUD)) == "limit_reached"
    other = Player("other")
    other.limit(1624)
    hand = other.bet(STUD).json()
    assert code(other.bet()) == "limit_reached"
    other.decide(hand, "fold")
    assert code(other.bet()) == 201


def test_wins_offset_losses_and_losses_before_the_limit_was_set_count(player):
    player.play("dealer_wins")
    player.play("four_of_a_kind")
    assert player.limit(750)["lost_today_cents"] == 1500 - 875
    assert code(player.bet(coin_cents=50, coins=3)) == "limit_reached"
    assert code(player.bet()) == 201


def test_midnight_starts_the_count_again_and_an_open_hand_goes_with_it(player, clock):
    player.limit(1625)
    player.play("nothing")
    hand = player.deal("dealer_wins")
    clock(5, 4, 59)
    assert code(player.bet(coins=1)) == "limit_reached"
    clock(5, 5)
    assert code(player.bet(coin_cents=50, coins=3)) == "limit_reached"
    player.decide(hand)
    assert player.get("me/").json()["lost_today_cents"] == 1500
    assert code(player.bet()) == 201


def test_yesterdays_wins_make_no_room_today(player, clock):
    player.play("natural_royal_flush")
    player.limit(100)
    clock(5, 5)
    refusal = player.bet().json()
    assert ("Bet less" in refusal["detail"], refusal["lifts_at"]) == (True, None)


def test_a_machine_whose_clock_lags_does_not_forget_the_days_loss(player, clock):
    clock(5, 5)
    player.limit(125)
    player.play("nothing")
    clock(5, 4, 59)
    assert code(player.bet()) == "limit_reached"


@pytest.mark.parametrize("looser", [500, None])
def test_a_looser_limit_waits_24_hours_however_often_it_is_asked_for(player, clock, looser):
    player.limit(100)
    coming = {"amount_cents": looser, "starts_at": "2027-01-05T12:00:00Z"}
    assert player.limit(looser)["next_loss_limit"] == coming
    clock(5, 11, 59)
    assert player.limit(looser)["loss_limit_cents"] == 100
    assert player.bet().json()["lifts_at"] == coming["starts_at"]
    clock(5, 12)
    assert code(player.bet()) == 201
    assert player.user.events.count() == 2


def test_a_tighter_limit_holds_at_once_and_cancels_a_looser_one(player, clock):
    hand = player.deal("dealer_wins")
    for cents in (200, None, 100):
        player.limit(cents)
    assert code(player.decide(hand)) == 200
    clock(6, 12)
    assert code(player.bet()) == "limit_reached"


def test_keeping_the_limit_cancels_only_what_is_waiting(player):
    for cents in (50, None):
        player.limit(cents)
    player.client.post("/account/limits/", {"keep": ""})
    me = player.get("me/").json()
    assert (me["loss_limit_cents"], me["next_loss_limit"]) == (50, None)


def test_a_bet_sent_again_is_answered_even_past_the_limit(player):
    bet = player.a_bet()
    player.post(f"games/{MACHINE}/hands/", bet)
    player.limit(1)
    assert code(player.post(f"games/{MACHINE}/hands/", bet)) == 200


@pytest.mark.parametrize("body", [{}, *({"amount_cents": n} for n in (0, -1, 2.5, "5", 10**20))])
def test_a_limit_that_is_no_amount_is_refused(player, body):
    assert "amount_cents" in player.post("me/loss-limit/", body).json()["errors"]


def test_a_limit_costs_a_hand_no_statement(player):
    def statements():
        bet = player.a_bet()
        with CaptureQueriesContext(connection) as queries:
            answer = player.post(f"games/{MACHINE}/hands/", bet)
            count = len(queries)
        player.decide(answer.json())
        return count

    without = statements()
    player.limit(500_00)
    player.limit(None)
    assert statements() == without


def test_the_limit_counts_and_resets_by_the_day_after_a_clock_that_ran_ahead(player, clock):
    player.limit(125)
    player.play("nothing")
    clock(8, 12)
    player.play("two_pairs")
    clock(4, 13)
    assert player.bet().json()["lifts_at"] == "2027-01-05T05:00:00Z"
    clock(5, 12)
    player.deal("flush")
    assert player.get("me/").json()["lost_today_cents"] == 0


@pytest.mark.parametrize(
    ("limit_cents", "game", "advice"),
    [
        (200, MACHINE, "leaves $0.75. Bet less."),
        (
            125,
            MACHINE,
            "leaves $0.00. A smaller bet will fit in a new day, which starts on 5 January",
        ),
        (200, STUD, "Even the smallest bet in this game could lose $3.00."),
    ],
)
def test_a_refusal_says_to_bet_less_only_if_that_would_help(player, limit_cents, game, advice):
    player.limit(limit_cents)
    player.play("nothing")
    assert advice in player.bet(game, coin_cents=100).json()["detail"]


def test_a_sitting_spans_games_and_ends_after_half_an_hour_without_a_hand(player, clock):
    assert player.get(f"games/{STUD}/").json()["sitting"] is None
    player.play("nothing")
    clock(4, 12, 29)
    left_open = player.deal("flush")
    sitting = {"seconds": 29 * 60, "ends_in_seconds": 30 * 60, "net_cents": -16_25}
    assert player.play("dealer_wins")["sitting"] == sitting
    clock(4, 12, 59)
    assert player.get(f"games/{STUD}/").json()["sitting"] is None
    assert player.decide(left_open).json()["sitting"] == sitting | {"seconds": 0, "net_cents": 3_75}


def test_an_open_hand_takes_its_room_from_the_limit(player):
    player.limit(16_00)
    player.bet(STUD)
    assert "leaves $1.00 beside your open hand" in player.bet().json()["detail"]


def test_a_limit_may_be_a_billion_dollars_and_no_more(player):
    assert player.limit(1_000_000_000_00)["loss_limit_cents"] == 1_000_000_000_00
    assert "amount_cents" in player.limit(1_000_000_000_01)["errors"]


def test_the_log_has_each_limit_and_any_that_is_waiting(player, clock):
    for cents in (100, 500, None):
        player.limit(cents)
    clock(5, 12)
    player.limit(50)
    waiting = "2027-01-05T12:00:00+00:00"
    events = player.user.events.order_by("pk")
    names = "limit_cents", "next_limit_cents", "next_limit_at"
    assert [[event.after.get(name) for name in names] for event in events] == [
        [100, None, None],
        [100, 500, waiting],
        [100, "no limit", waiting],
        [50, None, None],
    ]
    assert not any(events.last().before.values())


def test_a_loss_just_before_midnight_stays_in_the_day_that_another_machine_has_begun(player, clock):
    clock(5, 5)
    player.play("nothing")
    clock(5, 4, 59)
    player.play("dealer_wins")
    clock(5, 5, 1)
    assert player.get("me/").json()["lost_today_cents"] == 16_25


def test_a_refusal_never_lifts_at_a_time_that_has_passed(player, clock):
    for cents in (100, 125):
        player.limit(cents)
    clock(6, 12)
    player.play("nothing")
    assert player.bet().json()["lifts_at"] == "2027-01-07T05:00:00Z"
