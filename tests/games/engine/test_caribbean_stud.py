from collections import Counter
from itertools import combinations

import pytest
from phevaluator import evaluate_cards

from games.engine import CARIBBEAN_STUD, Wager, read_cards
from games.engine.caribbean_stud import HOUSE_TABLE, Action, strength
from tests.support.expected import RETURNS, SHOWDOWNS


def settle(player, dealer, action=Action.BET):
    return CARIBBEAN_STUD.settle(read_cards(f"{player} {dealer}"), Wager(500), action, HOUSE_TABLE)


@pytest.mark.slow
def test_every_hand_is_counted_right_and_ordered_as_phevaluator_orders_it():
    hands = combinations(CARIBBEAN_STUD.deck, 5)
    numbered = combinations(range(52), 5)  # phevaluator numbers the deck in the same order
    pairs = Counter(
        (strength(hand), evaluate_cards(*numbers))
        for hand, numbers in zip(hands, numbered, strict=True)
    )
    counts = Counter()
    for (ours, _), times in pairs.items():
        counts[ours.category] += times

    expected = RETURNS["caribbean_stud_dealt"]
    assert {"hands": counts.total(), **counts, "distinct_strengths": len(pairs)} == expected
    assert len({ours for ours, _ in pairs}) == 7462
    assert [theirs for _, theirs in sorted(pairs, reverse=True)] == list(range(1, 7463))


@pytest.mark.parametrize("row", SHOWDOWNS, ids=lambda row: f"{row['player']} v {row['dealer']}")
def test_known_showdowns(row):
    hand = settle(row["player"], row["dealer"])
    assert (hand.category, hand.outcome) == (row["category"], row["outcome"])
    assert (hand.stake_cents, hand.payout_cents) == (1500, 500 * row["payout_in_antes"])


def test_ace_queen_does_not_qualify():
    assert settle("2c 3d 4h 5s 7c", "Ah Qd Jc Ts 9d").outcome == "dealer_does_not_qualify"


def test_the_lowest_ace_king_qualifies():
    assert settle("2c 3d 4h 5s 7c", "Ah Kd 4c 3s 2d").outcome == "dealer_wins"


def test_a_fold_loses_the_ante_and_no_more():
    hand = settle("As Ks Qs Js Ts", "Ah Qd Jc 9s 8d", Action.FOLD)
    assert (hand.outcome, hand.stake_cents, hand.payout_cents) == ("folded", 500, 0)


def test_the_deal_shows_one_of_the_dealers_cards():
    hand = CARIBBEAN_STUD.deal(read_cards("As Ks Qs Js Ts Ah Qd Jc 9s 8d"), Wager(500))
    assert hand.dealer_cards == ("Ah",)
