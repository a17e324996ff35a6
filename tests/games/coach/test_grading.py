from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import pairwise
from math import ceil

from django.db import connection
from django.db.models import Sum
from django.test.utils import CaptureQueriesContext

from core import guards
from games import backlog
from games.coach import grading
from games.coach import selectors as coach_selectors
from games.coach.models import Grade
from games.engine.double_joker import DOUBLE_JOKER
from games.lazy_solver import solver_for
from games.models import Hand
from games.payouts.models import PlayerTotal, Total
from games.payouts.play_totals import MICRO
from games.payouts.services import TO_TOTAL, store_prices
from tests.support.expected import RETURNS
from tests.support.players import MACHINE, STUD, Player, find_salt
from tests.support.worker import catch_up, start_again

FIVE_COIN_RETURN = Fraction(RETURNS["double_joker_best_play"][1]["return"])


def ev_of(player, hand, **decision):
    choices = player.get(f"hands/{hand['id']}/advice/").json()["choices"]
    return next(Fraction(choice["ev"]) for choice in choices if decision.items() <= choice.items())


def test_a_bet_grades_nothing_and_the_catch_up_does(player):
    hand = player.play("five_of_a_kind")
    player.deal("push")
    assert not Grade.objects.exists()
    catch_up()
    grade = Grade.objects.get()
    assert (str(grade.hand_id), grade.cost_microcents) == (hand["id"], 0)
    assert grade.total_edge_microcents == round(125 * MICRO * (FIVE_COIN_RETURN - 1))


def test_a_result_is_the_edge_plus_mistakes_plus_luck(player):
    player.play("flush")
    spoiled = player.decide(player.deal("five_of_a_kind"), hold=[0]).json()
    catch_up()
    start, _, now = coach_selectors.over_time(player.user.pk, MACHINE, [])
    assert (start.hands, now.hands, now.mistakes, now.accuracy) == (0, 2, 1, "50%")
    assert now.mistakes_cents == -round(125 * (100 - ev_of(player, spoiled, hold=[0])))
    assert now.edge_cents == round(250 * (FIVE_COIN_RETURN - 1))
    assert now.edge_cents + now.mistakes_cents + now.luck_cents == player.balance_cents - 1000_00


def test_folding_a_pair_costs_the_worth_of_the_bet(player):
    hand = player.decide(player.deal("player_wins"), "fold").json()
    catch_up()
    cost_cents = 500 * (ev_of(player, hand, action="bet") + 1)
    assert coach_selectors.over_time(player.user.pk, STUD, [])[-1].mistakes_cents == -round(
        cost_cents
    )


def test_choices_of_equal_value_are_all_correct(player):
    def has_a_tie(top):
        best, runner_up = solver_for(MACHINE).advise(top[:5], DOUBLE_JOKER.house_table).choices[:2]
        return best.ev == runner_up.ev

    player.plant(MACHINE, find_salt(MACHINE, "seed", has_a_tie))
    hand = player.bet().json()
    runner_up = player.get(f"hands/{hand['id']}/advice/").json()["choices"][1]
    player.decide(hand, hold=runner_up["hold"])
    catch_up()
    assert Grade.objects.get().cost_microcents == 0


def test_grades_can_be_rebuilt_and_do_not_depend_on_the_batches(player, monkeypatch):
    for game in [MACHINE, STUD] * 4:
        player.decide(player.bet(game).json())
    catch_up()
    at_once = list(Grade.objects.order_by("pk").values())
    start_again()
    monkeypatch.setattr(backlog, "BATCH", 3)
    catch_up()
    assert (len(at_once), list(Grade.objects.order_by("pk").values())) == (8, at_once)


def test_a_damaged_hand_holds_up_no_other(player):
    damaged, _ = player.play("flush"), player.play("straight")
    guards.remove()
    Hand.objects.filter(pk=damaged["id"]).update(dealt="As As")
    catch_up()
    assert (Grade.objects.count(), grading.TO_GRADE.waiting().count()) == (1, 0)


def test_the_statistics_page_links_mistakes_and_reads_few_rows_however_many_there_are(
    player, monkeypatch
):
    monkeypatch.setattr(coach_selectors, "POINTS", 5)
    mistake = player.decide(player.deal("five_of_a_kind"), hold=[]).json()

    def statements():
        catch_up()
        with CaptureQueriesContext(connection) as queries:
            assert f"/hands/{mistake['id']}/" in player.client.get("/statistics/").text
        return len(queries)

    with_one_hand = statements()
    for _ in range(20):
        player.decide(player.bet().json())
    assert statements() == with_one_hand
    assert [each.hands for each in coach_selectors.over_time(player.user.pk, MACHINE, [])] == [
        0,
        4,
        8,
        12,
        16,
        21,
    ]


def test_hands_are_graded_in_order_each_under_its_own_column(player):
    first = player.decide(player.deal("flush", coins=1), hold=[]).json()
    player.play("straight")
    catch_up()
    grade = Grade.objects.get(number=1)
    one_coin_return = Fraction(RETURNS["double_joker_best_play"][0]["return"])
    assert str(grade.hand_id) == first["id"]
    assert grade.total_edge_microcents == round(25 * MICRO * (one_coin_return - 1))
    assert grade.cost_microcents == ceil(25 * MICRO * (4 - ev_of(player, first, hold=[])))


def test_a_turn_that_is_out_of_time_stops_after_one_batch(player, monkeypatch):
    monkeypatch.setattr(backlog, "BATCH", 1)
    player.play("flush")
    Player("other").play("straight")
    assert [grading.TO_GRADE.catch_up(within_seconds=0) for _ in range(2)] == [False, True]


def test_graders_at_once_grade_each_hand_once(committed_db, monkeypatch):
    player = Player()
    for _ in range(12):
        player.decide(player.bet().json())
    monkeypatch.setattr(backlog, "BATCH", 2)
    store_prices()
    TO_TOTAL.catch_up(within_seconds=0)  # which builds the solver's tables

    def grade(_):
        try:
            return catch_up()
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        assert all(threads.map(grade, range(4)))
    assert sorted(Grade.objects.values_list("number", flat=True)) == list(range(1, 13))
    assert (Total.objects.get().hands, PlayerTotal.objects.get().hands) == (12, 12)


def test_a_regrade_goes_in_short_steps_that_any_grader_takes_up(player, monkeypatch):
    for _ in range(7):
        player.decide(player.bet().json())
    catch_up()
    monkeypatch.setattr(backlog, "BATCH", 3)
    start_again()
    counts = []
    while not TO_TOTAL.catch_up(within_seconds=0) & grading.TO_GRADE.catch_up(within_seconds=0):
        counts.append((Grade.objects.count(), grading.TO_GRADE.waiting().count()))
        if len(counts) == 2:
            player.decide(player.bet().json())
    assert max(abs(a - b) for pair in pairwise(counts) for a, b in zip(*pair, strict=True)) == 3
    assert [*Grade.objects.order_by("number").values_list("number", flat=True)] == [*range(1, 9)]
    assert Total.objects.aggregate(hands=Sum("hands")) == {"hands": 8}
