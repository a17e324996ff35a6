import pytest

from games.engine import DOUBLE_JOKER, Record, Showing, replay
from games.engine.hands import settle
from games.engine.jackpot import HOUSE_TERMS, SideBet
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
    for field in Showing._fields:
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
    return settle(HONEST._replace(lines=3), seed, hold, DOUBLE_JOKER.house_table)


def test_a_missing_line_is_counted():
    record = on_three_lines()
    assert replay(record, DOUBLE_JOKER.house_table) == []
    short = record._replace(draws=record.draws.split(";")[0])
    assert replay(short, DOUBLE_JOKER.house_table) == [("lines", 3, 2)]


def test_lines_that_read_the_same_but_are_written_otherwise_are_a_mismatch():
    record = on_three_lines()
    padded = record._replace(draws=f"{record.draws} ")
    assert replay(padded, DOUBLE_JOKER.house_table) == [("draws", record.draws, padded.draws)]


def test_a_number_of_lines_that_is_not_on_offer_is_a_damaged_record():
    assert mismatched(lines=2) == {"record"}


def test_a_side_bet_on_a_machine_is_a_mismatch():
    assert mismatched(side_bet=SideBet(0, 10_000_60, 0, HOUSE_TERMS)) == {"side_bet"}
