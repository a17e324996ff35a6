"""Telling a paste's game from the names of its rows."""

import pytest

from games.engine import GAMES
from games.odds.pasted_tables.reader import read_table, recognise_game
from games.odds.pasted_tables.row_names import find_row
from games.odds.pasted_tables.writer import write_table
from tests.support.expected import pasted_table
from tests.support.pastes import (
    EACH_COIN,
    JACKS,
    STUD,
    STUD_ODDS,
    refused,
    table_of,
)


@pytest.mark.parametrize(
    ("game", "row", "names"),
    [
        ("double-double-bonus", "four_aces_with_kicker", "4 Aces + 2-4; Quad aces with a kicker"),
        ("double-double-bonus", "four_aces", "4 aces + 5-K; Four of a kind - aces"),
        ("double-double-bonus", "four_low", "Four deuces, threes or fours; 4 2-4 w/o kicker"),
        (
            "double-double-bonus",
            "four_low_with_kicker",
            "Four 2s, 3s or 4s with an Ace, 2, 3 or 4 as the fifth card; 4 2-4 + A-4",
        ),
        (
            "bonus-poker",
            "four_of_a_kind",
            "Four of a Kind (5's - K's); Quads:  5s thru Ks; All other quads",
        ),
        ("jacks-or-better", "high_pair", "One pair (jacks or higher); Pair of J, Q, K or A"),
        ("joker-poker", "high_pair", "Pair of kings or aces; Kings+; Aces or Kings"),
        ("deuces-wild", "wild_royal_flush", "Deuces Royal; Royal flush with wild cards"),
        ("deuces-wild", "wild_royal_flush", "Royal Flush with 2s"),
        ("deuces-wild", "natural_royal_flush", "Nat. Royal Flush; Royal Flush w/o 2s"),
        ("joker-poker", "five_of_a_kind", "Five of a Kind with Joker"),
        (
            "bonus-deuces",
            "four_deuces_with_ace",
            "4 Deuces w/ Ace; Four deuces + A; Four 2s with an ace kicker; 4 Deuces w/A",
        ),
        ("bonus-deuces", "four_deuces", "4 Deuces; Four deuces, no ace; 4 Deuces w/ 3-K"),
        ("bonus-deuces", "five_aces", "5 Aces; Five of a kind, aces; 5 of a Kind (A's)"),
        (
            "bonus-deuces",
            "five_low",
            "Five 3s, 4s, 5s; 5 3s thru 5s; Five threes, fours or fives; 5 of a Kind (3-5)",
        ),
        (
            "bonus-deuces",
            "five_of_a_kind",
            "5 6s thru Ks; Five of a kind; Five sixes to kings; 5 of a Kind, 6-K; Other quints",
        ),
    ],
)
def test_rows_in_words(game, row, names):
    assert {find_row(GAMES[game], name) for name in names.split("; ")} == {row}


def test_bonus_deuces_as_a_machine_words_it_is_told_from_deuces_wild():
    bonus, plain = GAMES["bonus-deuces"], GAMES["deuces-wild"]
    text = pasted_table("bonus-deuces.txt")
    assert table_of(bonus, text) == bonus.house_table
    assert recognise_game(text, plain) is bonus
    with refused(plain, "rows of Bonus Deuces Wild, not Deuces Wild"):
        read_table(plain, text)
    with refused(bonus, "rows of Deuces Wild, not Bonus Deuces Wild"):
        read_table(bonus, write_table(plain, plain.house_table))


def test_a_game_is_recognised_despite_a_slip_or_a_doubled_row():
    assert recognise_game(EACH_COIN + "\nFlush 5") is JACKS
    assert recognise_game(pasted_table("one-slip.txt"), GAMES["bonus-poker"]) is JACKS


@pytest.mark.parametrize("note", ["Tens or Better", "(4000 with 5 coins)"])
def test_a_note_in_doubt_does_not_turn_a_machines_table_into_studs(note):
    text = f"{note}\n{EACH_COIN}".replace("800", "250").replace("Jacks or Better", "Pair")
    assert (recognise_game(text), recognise_game(text, JACKS)) == (None, JACKS)


def test_rows_that_fit_two_games_are_not_guessed_at():
    other, jokers = GAMES["deuces-wild"], GAMES["joker-poker"]
    assert recognise_game(EACH_COIN.replace("Jacks or Better", "High Pair"), other) is JACKS
    either = STUD_ODDS.replace(" to 1", "").replace("All other", "Pair")
    assert recognise_game(either, other) is STUD  # no machine's royal pays only 100
    either = either.replace("100", "200")
    assert [recognise_game(either, each) for each in (STUD, JACKS, other)] == [STUD, JACKS, None]
    with refused(other, "Caribbean Stud or Jacks or Better, not Deuces Wild"):
        read_table(other, either)

    *higher, _ = write_table(jokers, jokers.house_table).splitlines()
    for lines in (
        [*higher, "Aces 1"],
        ["Joker Poker (Two Pair)", *higher],
        ["Joker Wild", *higher],
    ):
        assert recognise_game("\n".join(lines), jokers) is jokers
        with refused(GAMES["double-joker"], r"'Aces 1' is not a row|names a deck that is not"):
            read_table(GAMES["double-joker"], "\n".join(lines))
