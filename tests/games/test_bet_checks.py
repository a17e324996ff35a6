"""What a bet must pass, to the cent, and what it leaves on the seat and the wallet."""

from uuid import uuid4

import pytest

from accounts.models import Wallet
from accounts.refusals import InsufficientFunds, LimitReached
from games import bet_checks, play
from games.engine import CARIBBEAN_STUD as STUD
from games.engine import DOUBLE_JOKER as MACHINE
from games.engine import IllegalWager, Wager
from games.engine.caribbean_stud import Action
from games.models import Game, Seat
from games.refusals import GameClosed, NoSuchHand


def deal(player, rules, unit_cents=100, lines=1, side_bet=False, **more):
    seat = play.get_or_create_seat(player.user.pk, rules)
    bet = bet_checks.Bet(seat.commitment, "seed", Wager(unit_cents, 1, lines, side_bet), **more)
    return play.deal(player.user.pk, rules, bet).hand


@pytest.mark.parametrize(
    ("rules", "more", "cents", "words"),
    [
        (MACHINE, {}, 1_00, "This bet needs $1.00"),
        (MACHINE, {"lines": 3}, 3_00, "This bet needs $3.00"),
        (STUD, {}, 3_00, "Playing this hand to its end needs $3.00"),
        (STUD, {"side_bet": True}, 4_00, "Playing this hand to its end needs $4.00"),
    ],
)
def test_a_bet_needs_all_that_its_hand_can_stake(player, rules, more, cents, words):
    player.set_balance(cents - 1)
    with pytest.raises(InsufficientFunds) as refusal:
        deal(player, rules, **more)
    assert str(refusal.value).startswith(words)
    player.set_balance(cents)
    assert deal(player, rules, **more).is_open


def test_a_side_bet_counts_against_the_loss_limit(player):
    player.limit(3_99)
    with pytest.raises(LimitReached):
        deal(player, STUD, side_bet=True)


def test_a_closed_game_deals_nothing(player):
    Game.objects.update(is_open=False)
    with pytest.raises(GameClosed):
        deal(player, MACHINE)


@pytest.mark.parametrize("more", [{"shuffle_version": 2}, {"side_bet": True}])
def test_a_machine_takes_no_side_bet_and_no_other_shuffle(player, more):
    with pytest.raises(IllegalWager) as refusal:
        deal(player, MACHINE, **more)
    assert [refusal.value.field] == [*more]


def test_a_side_bet_is_taken_with_the_ante_and_kept_for_rebet(player):
    deal(player, STUD, side_bet=True)
    taken = player.user.wallet.transfers.filter(amount_cents__lt=0).order_by("pk")
    assert list(taken.values_list("kind", "amount_cents")) == [("stake", -100), ("side_bet", -100)]
    assert Seat.objects.get().last_side_bet


def test_a_decision_needs_a_hand_of_its_own_game(player):
    for hand_id in (uuid4(), deal(player, MACHINE).id):
        with pytest.raises(NoSuchHand):
            play.decide(player.user.pk, hand_id, Action.FOLD)


@pytest.mark.parametrize("by_house", [False, True])
def test_a_player_is_sitting_after_their_own_moves_and_not_the_houses(player, by_house):
    hand = deal(player, STUD)
    assert Wallet.objects.get().sitting()
    Wallet.objects.update(played_at=None)
    receipt = play.decide(player.user.pk, hand.id, Action.FOLD, by_house)
    assert (bool(Wallet.objects.get().sitting()), receipt.is_repeat) == (not by_house, False)
