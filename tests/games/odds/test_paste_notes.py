"""Titles and notes that leave the price of a pasted table as it is."""

import pytest

from tests.support.pastes import (
    EACH_COIN,
    FIVE_COINS,
    JACKS,
    STUD,
    STUD_ODDS,
    cells,
    pasted,
    table_of,
)


@pytest.mark.parametrize(
    "note",
    [
        "*Royal flush pays 4,000 coins with a max bet",
        "*4,000 with max bet",
        "Jacks or Better 9/6 full pay",
        "Table 1: Jacks or Better pay table",
        "Jacks or Better 5x Play",
        "25 cents per coin",
        "A royal comes once in 40,000 hands",
        "Deals with no royal: 2,598,956",
        "The royal pays 800 per coin.",
        "100 Hand",
        "Note: a flush pays only 7% of the return",
        "Jacks or Better is played with a 52-card deck.",
        "The name comes from the Full House (9) and Flush (6).",
        "A straight flush pays 50, and a flush pays 6.",
        "Note: a flush in hearts pays 6.",
        "With 3 coins, a full house pays 27",
        "Two pair pays double your bet.",
        "Play 100+ jackpot games",
        "See also: Full Pay Double Bonus",
        "Royal flushes, 4000 coins, are rare",
    ],
)
def test_a_note_that_agrees_with_the_table_is_passed_over(note):
    five_coins = pasted(JACKS.house_table, lambda name, p, n: cells(name, p[4]))
    for text in (f"{five_coins}\n{note}", f"{note}\n{five_coins}"):
        assert table_of(JACKS, text) == JACKS.house_table


@pytest.mark.parametrize("title", ["Jacks or Better $1", "Jacks or Better, $1 per credit"])
def test_a_title_is_not_taken_for_the_lowest_row(title):
    assert table_of(JACKS, f"{title}\n{FIVE_COINS}") == table_of(JACKS, FIVE_COINS)


@pytest.mark.parametrize(
    "note",
    [
        *("Js or better", "JJ+", "Two pair or better may be doubled", "For ages 18+ only"),
        *("Needs iOS 10 or higher", "Rated AA+", "This is Jacks or Better, not Tens or Better"),
    ],
)
def test_a_bare_pair_is_read_under_a_note_that_does_not_dispute_it(note):
    text = EACH_COIN.replace("Jacks or Better", "Pair")
    assert table_of(JACKS, f"{text}\n{note}") == table_of(JACKS, EACH_COIN)


@pytest.mark.parametrize("note", ["Non-progressive", "Jackpot Casino", "* No jackpot"])
def test_a_royal_with_no_bonus_is_read_under_a_note_that_promises_no_jackpot(note):
    text = EACH_COIN.replace("800", "250")
    assert table_of(JACKS, f"{text}\n{note}") == table_of(JACKS, text)


def test_a_small_bonus_may_be_called_a_jackpot():
    read = table_of(JACKS, EACH_COIN.replace("800", "250 500 750 1000 2500 (jackpot)"))
    assert read.prizes["natural_royal_flush"][-1] == 2500


def test_studs_rules_and_caps_are_passed_over():
    text = STUD_ODDS.replace("100 to 1", "100 to 1 (max $5,000)")
    text += "The dealer must have Ace-King or higher to qualify. If not, the ante pays 1 to 1.\n"
    assert table_of(STUD, text + "Maximum payout on a royal flush is $10,000") == STUD.house_table
