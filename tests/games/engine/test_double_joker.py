import pickle
from collections import Counter
from itertools import combinations

import pytest

from games.engine import DOUBLE_JOKER, Wager, read_cards, write_cards
from games.engine.double_joker import Hold, category
from games.engine.draw_poker import draw
from games.solver import SOLVERS
from tests.support.expected import HOLDS, RETURNS

TOP = read_cards("2c 3c 4c 5c 7d As Ks Qs Js Ts")


@pytest.mark.slow
def test_ranking_every_hand_gives_the_known_counts():
    counts = Counter(map(category, combinations(DOUBLE_JOKER.deck, 5)))
    assert {"hands": counts.total(), **counts} == RETURNS["double_joker_dealt"]


def test_known_hands_fall_in_their_rows():
    found = [category(read_cards(row["cards"])) for row in HOLDS]
    assert found == [row["category"] for row in HOLDS]


def test_a_joker_may_stand_for_a_card_already_in_the_hand():
    assert category(read_cards("7c 7d 7h 7s X2")) == "five_of_a_kind"


def test_a_straight_does_not_wrap():
    assert category(read_cards("Qc Kd Ah 2s 3c")) == "nothing"


def test_a_pair_of_aces_pays_nothing():
    assert category(read_cards("Ac Ad 5h 8s Qc")) == "nothing"


def test_places_not_held_are_filled_from_the_left():
    assert write_cards(draw(TOP, Hold.of(1, 3))) == "As 3c Ks 5c Qs"


@pytest.mark.parametrize(("wager", "cents"), [(Wager(25, 1), 100_00), (Wager(500, 5), 15_000_00)])
def test_a_natural_royal_pays_from_a_hundred_to_fifteen_thousand_dollars(wager, cents):
    assert (
        DOUBLE_JOKER.settle(TOP, wager, Hold.of(), DOUBLE_JOKER.house_table).payout_cents == cents
    )


@pytest.mark.parametrize("hold", [Hold.of(), Hold.of(4, 0), Hold.of(0, 1, 2, 3, 4)], ids=str)
def test_a_hold_is_read_as_it_was_written(hold):
    assert DOUBLE_JOKER.read_decision(str(hold)) == hold


def test_there_is_no_sixth_place():
    with pytest.raises(ValueError, match="0 to 4"):
        Hold.of(5)


def test_the_public_objects_can_be_sent_to_another_process():
    sent = pickle.loads(pickle.dumps((category, DOUBLE_JOKER, SOLVERS["double-joker"])))
    assert sent[0](TOP[5:]) == sent[1].category(TOP[5:]) == "natural_royal_flush"
    assert sent[2].advise(TOP[5:], DOUBLE_JOKER.house_table).best.ev == 600
