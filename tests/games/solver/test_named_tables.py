"""The tables that players know by name, and the royal at which a table breaks even."""

from fractions import Fraction

import pytest

from games.engine import GAMES, catalogue
from games.engine.draw_poker import PayTable, per_coin
from games.solver import SOLVERS
from tests.support.expected import NAMED_TABLES

ROYAL = "natural_royal_flush"
JACKS = GAMES["jacks-or-better"]


def test_the_named_tables_are_those_with_right_answers_and_no_two_games_share_a_name():
    names = [name for rules in GAMES.values() for name in rules.known_tables]
    assert sorted(names) == sorted(NAMED_TABLES) == sorted(catalogue.NAMED_TABLES)


@pytest.mark.parametrize("name", NAMED_TABLES)
def test_a_named_table_has_its_prizes_and_its_return(name):
    right, (rules, table) = NAMED_TABLES[name], catalogue.NAMED_TABLES[name]
    prizes = {row: per_coin(prize) for row, prize in right["per_coin"].items()}
    prizes[ROYAL] = (250, 500, 750, 1000, 5 * right["per_coin"][ROYAL])
    assert (rules.slug, table.prizes, rules.name_of_table(table)) == (right["game"], prizes, name)
    assert 1 + SOLVERS[rules.slug].analyze(table).net == Fraction(right["return"])


def test_the_count_of_each_hand_dealt_in_bonus_deuces():
    rules = GAMES["bonus-deuces"]
    counts = dict(zip(rules.categories, SOLVERS[rules.slug].ways_dealt(), strict=True))
    assert counts == NAMED_TABLES[rules.name_of_table(rules.house_table)]["dealt"]


@pytest.mark.parametrize(
    "right",
    [row for row in NAMED_TABLES.values() if "break_even_royal_coins" in row],
    ids=lambda row: row["name"],
)
def test_a_royal_breaks_even_where_it_is_known_to(right):
    rules, table = catalogue.NAMED_TABLES[right["name"]]
    assert SOLVERS[rules.slug].break_even_royal_coins(table) == right["break_even_royal_coins"]


def net_with_a_royal_of(coins, rules, table):
    return SOLVERS[rules.slug].analyze(table.with_five_coin_prize(ROYAL, coins)).net


def paying_only(prize):
    return PayTable(dict.fromkeys(JACKS.paid_rows, per_coin(prize)))


@pytest.mark.parametrize(
    ("rules", "table"),
    [
        catalogue.NAMED_TABLES["9/4/4 Bonus Deuces"],
        catalogue.NAMED_TABLES["Full-pay Deuces"],
        catalogue.NAMED_TABLES["The usual Double Joker"],
        (JACKS, JACKS.house_table.with_five_coin_prize(ROYAL, 100_000)),
        (JACKS, paying_only(1)),
        (JACKS, paying_only(0)),
    ],
    ids=["bonus deuces", "over 100%", "jokers", "a huge royal", "stakes back", "no prizes"],
)
def test_the_break_even_royal_returns_100_percent_and_one_coin_less_does_not(rules, table):
    royal = SOLVERS[rules.slug].break_even_royal_coins(table)
    assert net_with_a_royal_of(royal - 1, rules, table) < 0
    assert net_with_a_royal_of(royal, rules, table) >= 0


def test_a_table_that_returns_100_percent_with_no_royal_breaks_even_at_nothing():
    table = JACKS.with_prize(JACKS.house_table, "full_house", 12)
    assert net_with_a_royal_of(0, JACKS, table) > 0
    assert SOLVERS[JACKS.slug].break_even_royal_coins(table) == 0
