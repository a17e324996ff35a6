"""`--named`, which the solver's commands share, and the break-even that `analyze` gives."""

import json
from fractions import Fraction

import pytest
from django.core.management import call_command

from casino.management.base import BadInput
from tests.support.expected import NAMED_TABLES, PASTED_TABLES

JACKS = "jacks-or-better"


@pytest.fixture
def said(capsys):
    def run(*arguments):
        call_command(*arguments)
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize("typed", ["8/5 JACKS or better", " 8/5  jacks-or-better"])
def test_analyze_prices_a_named_table_however_its_name_is_typed(said, typed):
    answer = json.loads(said("analyze", JACKS, "--named", typed, "--json"))
    assert Fraction(answer["return"]) == Fraction(NAMED_TABLES["8/5 Jacks or Better"]["return"])
    assert answer["break_even_royal_coins"] == 8666


def test_analyze_says_where_a_machine_breaks_even(said):
    assert "once the royal pays 4,880 coins" in said("analyze", JACKS, "--coins", "1")
    assert "even if the royal pays nothing" in said("analyze", JACKS, "--pay", "full house=12")
    assert "break_even_royal_coins" not in json.loads(said("analyze", "caribbean-stud", "--json"))


@pytest.mark.parametrize(
    "command",
    [["advise", "As Ks Qs Js 2d"], ["bankroll", "--balance", "20", "--hands", "10"]],
)
def test_another_command_uses_and_names_the_table(said, command):
    name, *more = command
    arguments = name, JACKS, *more, "--named", "8/5 jacks or better"
    assert "Pay table: 8/5 Jacks or Better" in said(*arguments)
    assert json.loads(said(*arguments, "--json"))["pay_table"]["prizes"]["flush"][0] == 5


def test_strategy_makes_the_card_of_a_named_table(said):
    answer = json.loads(said("strategy", JACKS, "--named", "8/5 jacks or better", "--json"))
    assert Fraction(answer["best_play"]) == Fraction(NAMED_TABLES["8/5 Jacks or Better"]["return"])


def test_pay_changes_a_row_of_the_named_table(said):
    text = said("analyze", JACKS, "--named", "8/5 Jacks or Better", "--pay", "flush=6")
    assert "Starting from: 8/5 Jacks or Better" in text
    assert f"Return: {NAMED_TABLES['8/6 Jacks or Better']['percent']}%" in text


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["deuces-wild", "--named", "ugly"], 'named \'ugly\'. It has "Not So Ugly Deuces", "Full'),
        ([JACKS, "--named", ""], "has no table named ''"),
        ([JACKS, "--named", "9/7 double bonus"], "is a table of bonus-poker, not of jacks-or"),
        (["caribbean-stud", "--named", "usual"], "Caribbean Stud has no named tables."),
        (
            [JACKS, "--named", "8/5 Jacks or Better", "--table", PASTED_TABLES / "one-slip.txt"],
            "use only one",
        ),
    ],
)
def test_a_name_that_cannot_be_used_is_bad_input(arguments, words):
    with pytest.raises(BadInput, match=words):
        call_command("analyze", *arguments)
