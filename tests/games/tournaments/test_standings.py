from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from fractions import Fraction
from uuid import UUID

import pytest
from django.db import IntegrityError, connection, transaction
from django.utils import timezone

from accounts.models import Transfer, User
from accounts.services import closure
from games import play
from games.coach import grading
from games.engine.draw_poker import HOLDS
from games.models import Hand
from games.tournaments.models import Result, Tournament
from games.tournaments.standings import number_places, share_out
from tests.support.players import STUD, Player, rows_of
from tests.support.side_bets import side_bet
from tests.support.tournaments import Hosted
from tests.support.worker import catch_up, start_again

PRIZES = {"prize_1": "$100", "prize_2": "50.01", "prize_3": "10"}


def fold(player, **fields):
    return player.decide(player.bet(STUD, **{"ante_cents": 100} | fields).json(), "fold").json()


def test_equal_scores_share_a_place_and_split_its_prizes_to_the_cent():
    assert number_places([9, 5, 5, 5, 1]) == [1, 2, 2, 2, 5]
    assert share_out([100_00, 50_01, 10_00], [9, 5, 5, 5, 1]) == [100_00, 20_01, 20_00, 20_00, 0]


@pytest.mark.parametrize(
    ("game", "bet"),
    [("deuces-wild", {"coin_cents": 25, "coins": 5, "lines": 1}), (STUD, {"ante_cents": 100})],
)
def test_a_name_and_a_game_are_enough(operator, game, bet):
    night = Hosted(operator, game=game)
    state, made = night.state(), Tournament.objects.get()
    assert (state["bet"], state["hands"], state["stage"]) == (bet, 100, "running")
    assert made.ends_at - made.starts_at == timedelta(hours=2)
    assert night.url in night.page().text


def test_only_the_first_hands_at_the_bet_after_entering_count(operator, player):
    night = Hosted(operator, hands=2)
    player.play("five_of_a_kind")
    straddling = player.deal("straight_flush")
    night.enter(player, player)
    player.decide(straddling)
    player.play("four_of_a_kind", coins=4)
    player.play("wild_royal_flush", lines=3)
    assert night.standings() == [("Player 1", 1, 0, 0)]

    for made in ("flush", "straight", "full_house"):
        player.play(made)
    assert night.standings() == [("Player 1", 1, 2, 5_00 + 3_75)]
    assert (night.row_of(player)["hands_left"], night.state()["big_hands"]) == (0, [])


def test_no_hand_counts_before_the_host_starts_it(operator, player):
    night = Hosted(operator, start="button")
    night.enter(player)
    player.play("flush")
    assert night.state()["stage"] == "waiting"
    night.do("start")
    player.play("four_of_a_kind")
    assert night.standings("hands", "score_cents") == [(1, 10_00)]
    assert [hand["title"] for hand in night.state()["big_hands"]] == ["Four of a Kind"]
    assert "already started" in night.do("start")


def test_a_fold_scores_its_two_antes_and_side_bets_and_void_hands_nothing(operator, player):
    night = Hosted(operator, game=STUD, hands=3, unit="5")
    night.enter(player)
    player.decide(side_bet(player, "flush"), "fold")
    play.void(player.user.pk, player.bet(STUD).json()["id"])
    won = player.play("player_wins")
    player.play("dealer_does_not_qualify")
    assert night.standings("hands", "score_cents") == [(2, 10_00 + won["payout_cents"])]


def test_a_hand_that_is_open_at_the_end_pays_nothing_and_is_not_played(operator, time_machine):
    night = Hosted(operator, hands=1, minutes=10, **PRIZES)
    slow, quick = night.entrants(2)
    hand = slow.deal("five_of_a_kind")
    quick.play("two_pairs")
    time_machine.move_to(timezone.now() + timedelta(minutes=11))
    slow.decide(hand)
    assert night.standings("name", "hands", "prize_cents") == [
        ("Player 2", 1, 100_00),
        ("Player 1", 0, 0),
    ]
    assert [row["name"] for row in night.state()["skill"]] == ["Player 2"]
    assert (
        Player("late").post(f"tournaments/{night.code}/entries/").json()["code"] == "cannot_enter"
    )
    assert "cannot be extended" in night.do("extend", minutes=5, from_minutes=10)


def test_extending_it_twice_by_a_double_click_adds_the_time_once(operator):
    night = Hosted(operator)
    for _ in range(2):
        night.do("extend", minutes=15, from_minutes=120)
    made = Tournament.objects.get()
    assert made.ends_at - made.starts_at == timedelta(minutes=135)


def test_skill_ranks_those_who_played_every_hand_themselves_graded_yet_or_not(operator):
    night = Hosted(operator, hands=2)
    careless, careful, absent, slow = night.entrants(4)
    thrown_away = careless.deal("full_house")
    careless.decide(thrown_away, hold=[])
    catch_up()
    evs = [
        Fraction(c["ev"])
        for c in careless.get(f"hands/{thrown_away['id']}/advice/").json()["choices"]
        if len(c["hold"]) in (0, 5)
    ]
    careless.play("five_of_a_kind")
    careful.play("natural_royal_flush")
    careful.play("wild_royal_flush")
    absent.play("straight_flush")
    play.decide(absent.user.pk, UUID(absent.deal("flush")["id"]), HOLDS[-1], by_house=True)
    slow.decide(slow.deal("straight"), hold=[])

    before = night.state()["skill"]
    assert [(row["name"], row["place"]) for row in before] == [
        ("Player 2", 1),
        ("Player 1", 2),
        ("Player 4", None),
    ]
    assert before[1]["cost_microcents"] == pytest.approx(125e6 * float(evs[0] - evs[1]), abs=1)
    assert before[2]["cost_microcents"] > 0
    catch_up()
    assert night.state()["skill"] == before


def test_prizes_are_paid_once_and_only_for_the_standings_that_the_host_saw(operator):
    night = Hosted(operator, game=STUD, hands=2, **PRIZES)
    cheat, first, second, third = night.entrants(4)
    for player in (cheat, cheat, first, first, second, second, third):
        fold(player)
    assert "has not ended" in night.confirm()
    assert "One person can enter as several guests" in night.do("end")
    seen = night.page().context["fingerprint"]
    night.do("remove", number=1, reason="Entered twice")
    assert "have changed since you saw them" in night.do("confirm", seen=seen)
    assert not Transfer.objects.filter(kind="prize").exists()

    for _ in range(2):
        night.confirm()
    balances = [player.balance_cents for player in (cheat, first, second, third)]
    assert balances == [998_00, 998_00 + 75_01, 998_00 + 75_00, 999_00 + 10_00]
    assert "Entered twice" in cheat.client.get(night.url).text
    assert "nobody can be removed" in night.do("remove", number=2, reason="Too late")
    for forbidden in (Result.objects.all().delete, lambda: Tournament.objects.update(minutes=1)):
        with pytest.raises(IntegrityError), transaction.atomic():
            forbidden()


def test_final_standings_change_only_as_a_closed_account_loses_its_name(operator):
    night = Hosted(operator, game=STUD, **PRIZES)
    players = [Player(f"p{n}", display_name=name) for n, name in enumerate(["=Ann", "Bo", "Cy"])]
    night.enter(*players)
    for count, player in zip((3, 2, 1), players, strict=True):
        for _ in range(count):
            fold(player)
    closure.close(players[1].user.pk)
    night.do("end")
    night.confirm()
    players[0].user.display_name = "Changed"
    players[0].user.save()
    fold(players[2])
    closure.close(players[2].user.pk)

    assert night.standings("name", "place", "prize_cents") == [
        ("=Ann", 1, 100_00),
        ("Player 2", 2, 0),
        ("Player 3", 3, 10_00),
    ]
    first, *_ = rows_of(operator.client.get(f"{night.admin_url}csv/"))
    assert (first["name"], first["score_cents"]) == ("'=Ann", "600")


def test_an_entrant_with_no_hands_comes_last_and_has_no_place_in_the_spreadsheet(operator):
    night = Hosted(operator)
    _absent, loser = night.entrants(2)
    loser.play("nothing")
    night.do("end")
    provisional = rows_of(operator.client.get(f"{night.admin_url}csv/"))
    night.confirm()
    for rows in (provisional, rows_of(operator.client.get(f"{night.admin_url}csv/"))):
        assert [(row["hands"], row["place"]) for row in rows] == [("1", "1"), ("0", "")]


@pytest.mark.slow
def test_standings_and_prizes_are_right_when_everything_happens_at_once(committed_db):
    night = Hosted(Player("host", "manager"), hands=4, **PRIZES)
    players = [Player(f"p{number}") for number in range(6)]

    def at_once(work, each):
        def and_hang_up(one):
            try:
                return work(one)
            finally:
                connection.close()

        with ThreadPoolExecutor(len(each)) as threads:
            return list(threads.map(and_hang_up, each))

    def enter_and_play(player):
        night.enter(player)
        hands = [player.decide(player.bet().json()).json() for _ in range(6)]
        player.get(f"tournaments/{night.code}/")
        return sum(hand["payout_cents"] for hand in hands[:4])

    scores = at_once(enter_and_play, players)
    assert [night.row_of(player)["score_cents"] for player in players] == scores
    assert sorted(night.standings("name")) == [(f"Player {n}",) for n in range(1, 7)]
    night.do("end")
    form = {"seen": night.page().context["fingerprint"]}
    hosts = [Player(f"host{number}", "manager") for number in range(3)]
    at_once(lambda host: host.client.post(f"{night.admin_url}confirm/", form), hosts)
    assert sum(each.amount_cents for each in Transfer.objects.filter(kind="prize")) == 160_01
    assert Hand.objects.count() == 36


def test_the_standings_are_right_even_while_the_grades_are_being_cleared(operator):
    night = Hosted(operator, hands=1)
    careless, careful = night.entrants(2)
    careless.decide(careless.deal("full_house"), hold=[])
    careful.play("flush")
    night.do("end")
    catch_up()
    start_again()
    grading.TO_GRADE.catch_up(within_seconds=0)
    assert [each["name"] for each in night.state()["skill"]] == ["Player 2", "Player 1"]
    night.confirm()
    assert [*Result.objects.order_by("entry__number").values_list("skill_place")] == [(2,), (1,)]


def test_a_name_that_the_host_has_not_seen_is_not_made_final(operator):
    night = Hosted(operator)
    (entrant,) = night.entrants(1)
    night.do("end")
    seen = night.page().context["fingerprint"]
    User.objects.filter(pk=entrant.user.pk).update(display_name="Something rude")
    assert "have changed since you saw them" in night.do("confirm", seen=seen)
