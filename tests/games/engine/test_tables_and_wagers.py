"""The limits on pay tables and wagers, at both sides of each."""

from dataclasses import replace

import pytest

from games.engine import CARIBBEAN_STUD as STUD
from games.engine import DOUBLE_JOKER, GAMES, IllegalWager, Wager, read_cards
from games.engine.caribbean_stud import Action, Category
from games.engine.catalogue import HIGHEST_COLUMN
from games.engine.draw_poker import Machine, PayTable
from games.engine.rules import IllegalTable

ROYAL, *_, TWO_PAIRS = DOUBLE_JOKER.paid_rows


def refusal(check, *arguments):
    try:
        check(*arguments)
    except (IllegalTable, IllegalWager) as error:
        return str(error)


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_every_house_table_and_every_named_table_may_be_offered(rules):
    for table in (rules.house_table, *rules.known_tables.values()):
        assert refusal(rules.check_table, table) is None


@pytest.mark.parametrize("game", ["jacks-or-better", "double-double-bonus"])
def test_a_named_table_pays_its_name_for_a_full_house_and_a_flush(game):
    for name, table in GAMES[game].known_tables.items():
        assert name.startswith(f"{table.prize('full_house', 1)}/{table.prize('flush', 1)} ")
        assert GAMES[game].name_of_table(table) == name


def test_7_5_bonus_poker_pays_seven_for_a_full_house():
    assert GAMES["bonus-poker"].known_tables["7/5 Bonus Poker"].prize("full_house", 1) == 7


@pytest.mark.parametrize(
    ("row", "prizes", "words"),
    [
        (ROYAL, (400, 800, 1200, 1600, 100_000), None),
        (ROYAL, (400, 800, 1200, 1600, 100_001), "In column 5, {} must pay from 1 to 100,000."),
        (ROYAL, (400, 800, 1200, 1600, 1599), "{} would pay less for more coins."),
        (TWO_PAIRS, (0, 2, 3, 4, 5), "In column 1, {} must pay from 1 to 100,000."),
        (TWO_PAIRS, (2, 4, 6, 8, 10), None),
        (
            TWO_PAIRS,
            (3, 4, 6, 8, 10),
            "In column 1, Three of a Kind would pay 2, "
            "which is less than the 3 of {}, a lower hand.",
        ),
    ],
)
def test_the_limits_on_a_machines_prizes(row, prizes, words):
    table = PayTable({**DOUBLE_JOKER.house_table.prizes, row: prizes})
    assert refusal(DOUBLE_JOKER.check_table, table) == (words and words.format(row.label))


@pytest.mark.parametrize(
    ("odds", "words"), [(1000, None), (1001, "Royal Flush must pay from 1 to 1,000.")]
)
def test_studs_odds_go_up_to_a_thousand_to_one(odds, words):
    table = STUD.with_prize(STUD.house_table, Category.ROYAL_FLUSH, odds)
    assert refusal(STUD.check_table, table) == words


@pytest.mark.parametrize(
    ("low", "high", "is_legal"),
    [
        *[(1_00, 1_00, True), (1_00, 1000_00, True), (0, 5_00, False), (1_00, 1001_00, False)],
        *[(1_50, 5_00, False), (1_00, 5_50, False), (6_00, 5_00, False)],
    ],
)
def test_the_limits_on_the_ante_are_whole_dollars_up_to_a_thousand(low, high, is_legal):
    table = replace(STUD.house_table, min_ante_cents=low, max_ante_cents=high)
    words = refusal(STUD.check_table, table)
    assert words is None if is_legal else "from $1 to $1,000," in words


def test_an_ante_is_one_to_a_hundred_whole_dollars():
    table = STUD.house_table
    tried = [Wager(cents, units) for cents in range(0, 102_00, 50) for units in (1, 2)]
    legal = [wager for wager in tried if not refusal(STUD.check_wager, wager, table)]
    assert legal == STUD.wagers(table) == [Wager(100 * dollars) for dollars in range(1, 101)]
    assert refusal(STUD.check_wager, Wager(0), table) == "An ante is $1 to $100, in whole dollars."


def test_a_machine_takes_one_to_five_coins_of_four_values():
    table = DOUBLE_JOKER.house_table
    tried = [Wager(cents, coins) for cents in range(600) for coins in range(7)]
    legal = [wager for wager in tried if not refusal(DOUBLE_JOKER.check_wager, wager, table)]
    assert legal == DOUBLE_JOKER.wagers(table)
    assert legal == [Wager(cents, coins) for cents in (25, 50, 100, 500) for coins in range(1, 6)]
    assert DOUBLE_JOKER.least_wager(table) == Wager(25, 1)
    assert (list(DOUBLE_JOKER.columns), STUD.columns, HIGHEST_COLUMN) == ([1, 2, 3, 4, 5], (1,), 5)


def test_the_lines_that_each_game_is_played_on():
    assert refusal(DOUBLE_JOKER.check_lines, 2) == "Double Joker is played on 1, 3, 5 or 10 lines."
    one_line = "Caribbean Stud is played on one line."
    assert [refusal(STUD.check_lines, lines) for lines in (1, 2)] == [None, one_line]
    assert [slug for slug, rules in GAMES.items() if rules.takes_a_side_bet] == [STUD.slug]


def test_only_studs_bet_adds_to_the_stake():
    assert [STUD.raise_cents(Wager(500), action) for action in Action] == [1000, 0]
    assert DOUBLE_JOKER.raise_cents(Wager(25), DOUBLE_JOKER.decisions[0]) == 0


def test_a_deal_is_named_by_its_five_cards_alone():
    top = read_cards("2h 5h 9h Jh Kh 2c 2d 2s 3c 4c")
    assert DOUBLE_JOKER.deal(top, Wager(25)).category == "flush"


def test_an_exported_fold_is_read_as_a_fold():
    hand = {"ante_cents": 100, "cards": [], "outcome": "folded"}
    assert STUD.read_export(hand)[1] is Action.FOLD


def test_a_machine_needs_a_row_for_each_of_its_categories():
    with pytest.raises(ValueError, match="must have its rows as categories"):
        Machine("short", "Short", DOUBLE_JOKER.rows[1:])


def test_a_hand_of_stud_is_paid_by_its_category_only_if_it_wins():
    endings = [STUD.ending("flush", outcome) for outcome in ("player_wins", "push")]
    assert endings == ["flush", "push"]
