from datetime import timedelta

from games import services as game_services
from games.coach.models import Grade
from games.models import Hand
from tests.support.worker import catch_up


def test_after_seven_days_the_house_plays_the_best_hold_and_says_so(player, time_machine):
    hand = player.deal("four_of_a_kind")
    best = player.get(f"hands/{hand['id']}/advice/").json()["choices"][0]["hold"]
    dealt_at = Hand.objects.get().dealt_at
    time_machine.move_to(dealt_at + timedelta(days=7, minutes=-1))
    game_services.finish_abandoned_hands()
    assert Hand.objects.get().is_open

    time_machine.move_to(dealt_at + timedelta(days=7))
    game_services.finish_abandoned_hands()
    ended = player.get(f"hands/{hand['id']}/").json()
    assert (ended["hold"], ended["finished_by_house"]) == (best, True)
    assert player.balance_cents == 998_75 + ended["payout_cents"]
    assert "the house finished it" in player.client.get(f"/hands/{hand['id']}/").text


def test_in_stud_it_bets_a_pair_but_folds_if_the_money_is_gone(player):
    player.deal("player_wins")
    game_services.finish_hand(Hand.objects.get())
    player.deal("dealer_wins")
    player.set_balance(9_99)
    game_services.finish_hand(Hand.objects.get(state="open"))
    assert list(Hand.objects.order_by("dealt_at").values_list("decision", flat=True)) == [
        "bet",
        "fold",
    ]
    catch_up()
    assert not Grade.objects.filter(cost_microcents__gt=0).exists()


def test_the_page_of_a_hand_that_had_to_be_folded_says_what_the_bet_needed(player):
    hand = player.deal("player_wins")
    player.set_balance(9_99)
    game_services.finish_hand(Hand.objects.get())
    assert "to bet $10.00" in player.client.get(f"/hands/{hand['id']}/").text
