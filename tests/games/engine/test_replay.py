import pytest

from games.engine import DOUBLE_JOKER, Record, replay
from games.engine.lines import Dealing
from tests.support.expected import PLANTED

ROW = PLANTED["three_of_a_kind"]
HONEST = Record(
    game="double-joker",
    shuffle_version=1,
    commitment=ROW["commitment"],
    client_seed=ROW["client_seed"],
    server_seed=ROW["server_seed"],
    unit_cents=25,
    units=5,
    decision="hold 0 3 4",
    dealt="X1 Qh Js 2d 2s",
    cards="X1 3d 5c 2d 2s",
    dealer_cards="",
    category="three_of_a_kind",
    outcome="",
    stake_cents=125,
    payout_cents=250,
)


def mismatched(**changes):
    return {found.field for found in replay(HONEST._replace(**changes), DOUBLE_JOKER.house_table)}


def test_an_honest_hand_replays():
    assert mismatched() == set()


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"payout_cents": 251}, "payout_cents"),
        ({"stake_cents": 100}, "stake_cents"),
        ({"cards": "X1 3d 5h 2d 2s"}, "cards"),
        ({"decision": "hold 0 1 3 4"}, "cards"),
        ({"category": "flush"}, "category"),
        ({"client_seed": "other"}, "dealt"),
        ({"server_seed": "00" * 32}, "commitment"),
        ({"shuffle_version": 2}, "shuffle_version"),
    ],
)
def test_a_change_is_named(change, field):
    assert field in mismatched(**change)


def test_every_field_that_the_rules_give_is_compared():
    for field in DOUBLE_JOKER.deal(DOUBLE_JOKER.deck, HONEST.wager).as_record():
        assert mismatched(**{field: "other"}) == {field}


@pytest.mark.parametrize(
    "damage",
    [
        {"server_seed": "xyz"},
        {"client_seed": "é"},
        {"decision": "fold"},
        {"decision": "hold 9"},
        {"units": 0},
        {"game": "roulette"},
        {"game": "caribbean-stud"},
    ],
    ids=str,
)
def test_a_damaged_record_is_a_mismatch_and_not_a_crash(damage):
    assert mismatched(**damage) == {"record"}


def on_three_lines():
    seed, hold = bytes.fromhex(HONEST.server_seed), DOUBLE_JOKER.read_decision("hold")
    dealing = Dealing(DOUBLE_JOKER, 1, seed, HONEST.client_seed, HONEST.wager, 3)
    fields = dealing.ending(hold, DOUBLE_JOKER.house_table)
    draws = fields.pop("draws")
    return HONEST._replace(decision="hold", **fields), draws


def test_a_missing_line_is_counted():
    record, draws = on_three_lines()
    assert replay(record, DOUBLE_JOKER.house_table, 3, draws) == []
    assert replay(record, DOUBLE_JOKER.house_table, 3, draws.split(";")[0]) == [("lines", 3, 2)]


def test_lines_that_read_the_same_but_are_written_otherwise_are_a_mismatch():
    record, draws = on_three_lines()
    assert replay(record, DOUBLE_JOKER.house_table, 3, f"{draws} ") == [
        ("draws", draws, f"{draws} ")
    ]


def test_a_number_of_lines_that_is_not_on_offer_is_a_damaged_record():
    assert [each.field for each in replay(HONEST, DOUBLE_JOKER.house_table, 2)] == ["record"]
