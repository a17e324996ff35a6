import pytest

from casino.simulation.play import Simulation
from games import play
from games.club import rarity
from games.club.models import TrophyCase
from games.coach.grading import TO_GRADE
from games.engine import GAMES
from games.engine.draw_poker import Hold
from games.models import Game, Hand
from games.solver import SOLVERS
from tests.support.players import MACHINE, STUD
from tests.support.worker import catch_up, start_again


def case(player, game=MACHINE):
    return player.client.get("/trophies/", {"game": game})


def won(player, game=MACHINE):
    shelf = case(player, game).context["trophies"]
    return {each.label: str(each.hand.pk) for each in shelf if each.hand}


def play_a_hand(player, rank=0):
    hand = Hand.objects.get(pk=player.bet().json()["id"])
    choices = SOLVERS[MACHINE].advise(hand.visible_cards, hand.pay_table.read()).choices
    play.decide(player.user.pk, hand.pk, choices[rank].decision)
    return hand


def test_the_first_of_a_hand_keeps_its_trophy_before_the_worker_and_after(player):
    first = player.play("flush")["id"]
    assert won(player) == {"Flush": first}
    catch_up()
    player.decide(player.bet().json(), hold=())
    second = Hand.objects.latest("dealt_at")
    catch_up()

    assert won(player)["Flush"] == first
    assert f"/hands/{first}/" in case(player).text
    firsts = player.get(f"games/{MACHINE}/trophies/").json()["firsts"]
    assert [*firsts] == GAMES[MACHINE].paid_rows
    assert {firsts["flush"]} == {first} >= {*firsts.values()} - {None, str(second.pk)}


def test_an_open_or_a_void_hand_wins_nothing(player):
    hand = player.deal("natural_royal_flush")
    assert won(player) == {}

    play.void(player.user.pk, hand["id"])
    catch_up()
    assert won(player) == {}


def test_a_stud_hand_counts_though_it_is_folded(player):
    hand = player.decide(player.deal("player_wins"), "fold").json()

    assert won(player, STUD) == {GAMES[STUD].labels[hand["category"]]: hand["id"]}


@pytest.mark.parametrize("game", GAMES)
def test_every_row_of_every_pay_table_is_there_with_its_odds(player, game):
    shelf = case(player, game).context["trophies"]

    assert [each.label for each in shelf] == [row.label for row in GAMES[game].paid_rows]
    assert all(each.one_in > 1 for each in shelf)


def test_the_odds_are_the_known_ones(db):
    for game, royal, one_in in [
        (STUD, "royal_flush", 649_740),
        ("jacks-or-better", "natural_royal_flush", 40_391),
    ]:
        assert round(rarity.one_in_by_category(Game.live_table(game))[royal]) == one_in


def test_a_mark_takes_ten_best_plays_in_a_row_of_the_players_own(player):
    for rank in (*[0] * 9, -1, *[0] * 8):
        play_a_hand(player, rank)
    play.decide(player.user.pk, player.bet().json()["id"], Hold.of(), by_house=True)
    catch_up()
    play_a_hand(player)
    assert case(player).context["marks"] == [(10, None), (25, None), (100, None)]

    tenth = play_a_hand(player)

    for _ in ("before the worker", "after it"):
        assert case(player).context["marks"] == [(10, tenth), (25, None), (100, None)]
        catch_up()


def from_the_hands():
    """Work every case out again, straight from the hands and their grades."""
    cases, runs = {}, {}
    for hand in Hand.objects.order_by("ended_at").select_related("grade"):
        firsts = cases.setdefault(seat := (hand.player_id, hand.game), {})
        runs[seat] = 0 if hand.grade.cost_microcents else runs.get(seat, 0) + 1
        marks = [f"run_of_{runs[seat]}"] * (runs[seat] in (10, 25, 100))
        for code in (*(line.category for line in hand.every_line), *marks):
            firsts.setdefault(code, str(hand.pk))
    return cases


def stored():
    return {(each.player_id, each.game): each.firsts for each in TrophyCase.objects.all()}


def test_cases_are_what_the_hands_say_on_every_line_and_a_regrade_mends_them(db):
    Simulation(1500, 4, 2, seed=30).run(lambda _: None)
    expected = from_the_hands()
    assert Hand.objects.filter(lines__gt=1).exists()
    assert any("run_of_25" in firsts for firsts in expected.values())
    assert stored() == expected

    TrophyCase.objects.update(firsts={"flush": "wrong"}, run=7, longest_run=900)
    start_again()
    catch_up()

    assert stored() == expected


def test_while_old_hands_are_being_read_nothing_is_called_a_first(player):
    player.play("flush")
    start_again()

    assert player.get(f"games/{MACHINE}/trophies/").json()["is_up_to_date"] is False
    assert "a trophy may be missing" in case(player).text


def test_hands_that_wait_to_be_graded_again_count_once(player):
    for _ in range(6):
        play_a_hand(player)
    catch_up()
    start_again()
    while TO_GRADE.is_restarting():
        TO_GRADE.catch_up(within_seconds=0)

    assert TO_GRADE.waiting().count() == case(player).context["case"].longest_run == 6
