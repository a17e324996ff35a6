"""Each kind of paste that people bring, for every game that it can be of."""

import json
import random

import pytest
from django.core.management import call_command

from games.engine import GAMES
from games.odds.pasted_tables.faults import Unreadable
from games.odds.pasted_tables.reader import read_table, recognise_game
from games.odds.pasted_tables.tables import TypedRow, with_rows
from games.odds.pasted_tables.writer import write_table
from tests.support.expected import PASTED_TABLES, pasted_table
from tests.support.pastes import (
    EACH_COIN,
    FIVE_COINS,
    JACKS,
    MACHINES,
    STUD,
    STUD_ODDS,
    cells,
    pasted,
    refused,
    table_of,
)


def tables_of(rules):
    return [rules.house_table, *rules.known_tables.values()]


@pytest.mark.parametrize(
    ("name", "game", "percent"),
    [
        ("five-coin-column.txt", JACKS.slug, 97.298434),
        ("five-coins-first.txt", JACKS.slug, 97.298434),
        ("odds-columns.txt", JACKS.slug, 97.298434),
        ("percent-columns.csv", JACKS.slug, 97.298434),
        ("rows-in-words.txt", "double-double-bonus", 98.980783),
        ("stud-all-other.txt", STUD.slug, 5.224306),
        ("stud-pair-or-less.txt", STUD.slug, 5.224306),
    ],
)
def test_a_sample_is_priced_and_its_game_is_recognised(capsys, name, game, percent):
    call_command("analyze", game, "--table", PASTED_TABLES / name, "--json")
    assert json.loads(capsys.readouterr().out)["percent"] == pytest.approx(percent, abs=1e-6)
    assert recognise_game(pasted_table(name)) is GAMES[game]


WITH_EVERY_BET = {
    "five coins alone": [lambda name, p, n: f"{name.upper():.<30} {p[4]}"],
    "five coins, said below": [lambda name, p, n: f"{name} {p[4]:,}", "", "\nBet 5 coins"],
    "five coins, said above": [lambda name, p, n: f"{name} – {p[4]} coins", "Hand\tMax bet\n"],
    "five coins first": [lambda name, p, n: cells(name, *p[::-1]), "Hand\t5\t4\t3\t2\t1\n"],
    "five coins first, by slashes": [lambda name, p, n: f"{name} {cells(*p[::-1], between='/')}"],
    "one coin and five": [lambda name, p, n: cells(name, p[0], p[4]), "Hand\t1 coin\t5 coins\n"],
    "five coins and one": [lambda name, p, n: f"{name}: {p[4]} ({p[0]})"],
    "every bet and a chance": [lambda name, p, n: cells(name, *p, f"1 in {9000 // n:,}")],
    "a cell to a line": [lambda name, p, n: cells(name, *p, f"{n / 7:.2%}", between="\n\n")],
    "commas everywhere": [lambda name, p, n: cells(name, *(f"{c:,}" for c in p), between=",")],
    "spaced thousands": [lambda name, p, n: cells(name, *(f"{c:_}".replace("_", " ") for c in p))],
    "commas and spaces": [lambda name, p, n: f"{name}: {cells(*p, between=', ')}."],
    "numbered": [lambda name, p, n: f"{n}. {name} pays {p[4]} credits."],
    "prizes first": [lambda name, p, n: cells(*p, name)],
    "one prize first": [lambda name, p, n: cells(p[4], name)],
    "names last": [lambda name, p, n: cells(f"{n / 7:.2%}", p[4], "a note", name)],
    "for each coin, with a bonus": [
        lambda name, p, n: cells(name, p[0], p[4] // 5),
        "Hand\t1-4 coins\t5 coins\n",
    ],
    "notes that agree": [
        lambda name, p, n: cells(name, *p),
        "",
        "\nTable 1: the full pay table\nNote: 9/6 means that a full house pays 9 and a flush 6.",
    ],
    "a quoted CSV": [lambda name, p, n: cells(f'"{name}"', *p[:4], f'"{p[4]:,}"', between=",")],
    "dots up to the prize": [lambda name, p, n: f"{name:.<30}{p[4]}  {p[0]}"],
    "described last": [lambda name, p, n: f"{name} - {p[4]:,} coins - 5 cards of 2 ranks"],
    "in dollars": [lambda name, p, n: f"{name}\t${p[4]:,}.00"],
}
FOR_EACH_COIN = {
    "odds": [
        lambda name, p, n: cells(name, p[4] // 5, f"{n**9 * 496_224:,}", n / 70, f"{n / 99:.6f}"),
        "Full pay 9/6, 99.54%\nHand\tPrize\tCombinations\tProbability\tReturn\n",
        "\nNothing\t0\t10,864,056\t0.545\t0.000\nTotal\t\t19,933,230\t1.000000\t0.972984",
    ],
    "odds by spaces": [lambda name, p, n: f"{name} {p[4] // 5} {n * 110_496_224:,} {n / 70:.4f}"],
    "the chance first": [lambda name, p, n: cells(name, f"{n / 70:.2E}", p[4] // 5)],
    "how often": [lambda name, p, n: cells(name, p[4] // 5, 3 * p[4] + n), "Hand\tPays\t1 in\n"],
    "times": [lambda name, p, n: f"{name} x{p[4] // 5}"],
    "odds against": [lambda name, p, n: cells(name, p[4] // 5, f"{4 * p[4]:,} to 1")],
    "percent": [lambda name, p, n: f'"{name}",{p[4] // 5}x,{n / 7:.4f} %,at 5 coins'],
    "decimal commas": [lambda name, p, n: f"{name};{p[4] // 5};0,00{n};{n},25 %"],
    "bullets and notes": [
        lambda name, p, n: f"• {name}: ×{p[4] // 5}",
        "Harbour Casino, 2024\n\n",
        "\nBet 5 coins\nVariance 19.5\nSource: example.com, page 2\n9/6 Jacks or Better"
        "\nPlay 5 coins for the royal flush\nThe return of 9/6 Jacks or Better is 99.5%",
    ],
    "described": [lambda name, p, n: f"| {name} | 5 cards, like A♠ 10♠ | {p[4] // 5} for 1 |"],
    "described in brackets": [lambda name, p, n: f"{name} (such as 7 8 9) - {p[4] // 5}"],
    "lined up by spaces": [lambda name, p, n: f"{name:<30}5 cards of a sort   {p[4] // 5}"],
    "an example in suits": [lambda name, p, n: cells(name, p[4] // 5, "9♠ 8♠ 7♠ 6♠ 5♠")],
    "an example": [lambda name, p, n: cells(name, "A-K-Q-J-10 suited", "9-8-7-6-5", p[4] // 5)],
    "three coins": [lambda name, p, n: cells(name, p[4] // 5 * 3), "For a bet of three coins\n"],
}


@pytest.mark.parametrize("kind", [*WITH_EVERY_BET, *FOR_EACH_COIN])
def test_a_kind_of_paste_is_read_on_every_machine(kind):
    for rules in map(GAMES.get, MACHINES):
        for table in tables_of(rules):
            text = pasted(table, *(WITH_EVERY_BET | FOR_EACH_COIN)[kind])
            read = table_of(rules, text)
            assert [p[4] for p in read.prizes.values()] == [p[4] for p in table.prizes.values()]
            assert read == table or kind in FOR_EACH_COIN
            assert recognise_game(text) is rules


@pytest.mark.parametrize("odds", ["{} to 1", "{}:1", "{}-1", "{} – 1", "{}/1", "{}", "{}x"])
@pytest.mark.parametrize(
    "last_rows",
    [
        "All other hands\t{}",
        "One pair or less\t{}",
        "Pair or high card\t{}",
        "One pair\t{0}\nAce-King\t{0}",
        "Pair\t{0}\nNothing\t{0}",
        "Pair\nEven money",
        "ALL OTHER HANDS ........ EVEN MONEY",
        "All other hands {}",
        "Pair\t{0}\nAce-King or less\t{0}",
    ],
)
def test_studs_odds_are_read_in_each_of_their_forms(odds, last_rows):
    rows = [f"{row.label}\t{odds.format(to_one)}" for row, to_one in STUD.house_table.odds.items()]
    text = "\n".join([*rows[:-2], last_rows.format(odds.format(1))])
    assert table_of(STUD, text) == STUD.house_table
    assert recognise_game(text) is STUD


def test_the_usual_double_joker_may_have_a_progressive_royal():
    rules = GAMES["double-joker"]
    usual = rules.known_tables["The usual Double Joker"]
    grown = usual.with_five_coin_prize("natural_royal_flush", 20_000)
    for write_row in (lambda name, p, n: cells(name, *p), lambda name, p, n: cells(name, p[4])):
        assert table_of(rules, pasted(grown, write_row)) == grown


@pytest.mark.parametrize("mark", ["\t", ","])
@pytest.mark.parametrize("word", [" exactly", '{}"Exactly"', " exactly{}"])
def test_an_unusual_prize_can_be_confirmed_after_a_name_in_the_last_column(mark, word):
    table = JACKS.with_prize(JACKS.house_table, "straight_flush", 500)
    text = pasted(table, lambda name, p, n: cells(*p, name, between=mark))
    with refused(JACKS, "Line 2: .* end its line with “exactly”"):
        read_table(JACKS, text)
    confirmed = text.replace("Straight Flush", "Straight Flush" + word.format(mark))
    assert table_of(JACKS, confirmed) == table


def test_studs_odds_may_be_spaced_out_or_said_twice():
    for odds, written in [("7 to 1", "8\tfor  1"), ("\t1 to 1", ": 1 to 1 (even money)")]:
        assert table_of(STUD, STUD_ODDS.replace(odds, written)) == STUD.house_table


@pytest.mark.parametrize(
    "royal",
    [
        "250 (4,000 with 5 coins)",
        "250 (800 with max 5 coins)",
        "250 (4,000 in all on a 5-credit bet)",
        "250 (800 bei 5 Münzen)",
        "800× (5 coins), 250× (1-4 coins)",
        "250/800",
        "250 (4000credits at max bet)",
        "250 (4k at max bet)",
        "250 (5 coins: 4000)",
        "250\t4000[3]",
    ],
)
def test_a_royals_bonus_is_read_whatever_words_are_around_it(royal):
    assert table_of(JACKS, EACH_COIN.replace("800", royal)) == JACKS.house_table


def test_a_royal_may_be_given_for_each_coin_and_for_all_five():
    text = EACH_COIN.replace("800", "800x (4,000 credits on max bet)")
    assert table_of(JACKS, text) == table_of(JACKS, EACH_COIN)


def test_a_bonus_for_the_fifth_coin_is_read_on_the_top_prizes():
    assert table_of(JACKS, FIVE_COINS.replace("4000", "8,666")).prizes["natural_royal_flush"] == (
        (250, 500, 750, 1000, 8666)
    )
    rules = GAMES["double-double-bonus"]
    triple = write_table(rules, rules.house_table).replace("1600  2000", "1600  4000")
    assert table_of(rules, triple).prizes["four_aces_with_kicker"][3:] == (1600, 4000)


@pytest.mark.parametrize("game", [slug for slug, rules in GAMES.items() if rules.columns[1:]])
def test_a_progressive_royal_is_taken_as_pasted_but_a_digit_too_many_is_not(game):
    rules = GAMES[game]
    house = write_table(rules, rules.house_table)
    usual = str(rules.house_table.prizes["natural_royal_flush"][-1])
    for royal in (4001, 12_500, 20_000):
        read = table_of(rules, house.replace(usual, str(royal), 1))
        assert read.prizes["natural_royal_flush"][-1] == royal
    with pytest.raises(Unreadable):
        read_table(rules, house.replace(usual, f"{usual}0", 1))


@pytest.mark.parametrize("game", GAMES)
def test_any_table_at_all_reads_back_as_it_was_written(game):
    rules, chance = GAMES[game], random.Random(game)
    for _ in range(60):
        table = rules.house_table
        for row in chance.sample(rules.paid_rows, chance.randint(1, len(rules.paid_rows))):
            most = chance.choice([5, 50, 100_000])
            prizes = sorted(chance.randint(1, most) for _ in rules.columns)
            table = with_rows(rules, table, [TypedRow(row, prizes)])
        assert table_of(rules, write_table(rules, table)) == table
        assert table_of(rules, write_table(rules, table, briefly=True)) == table


@pytest.mark.parametrize("royal", [[1, 1, 2, 4, 5], [250, 250, 250, 250, 800], [800] * 5])
def test_an_odd_royal_over_one_prize_for_each_coin_reads_back(royal):
    table = with_rows(JACKS, JACKS.house_table, [TypedRow(JACKS.paid_rows[0], royal)])
    assert table_of(JACKS, write_table(JACKS, table, briefly=True)) == table


def test_small_prizes_are_not_taken_for_a_kicker():
    rules = GAMES["double-double-bonus"]
    table = rules.with_prize(rules.house_table, "four_aces", 2)
    assert table_of(rules, write_table(rules, table)) == table


@pytest.mark.parametrize(
    "command",
    [
        ["analyze"],
        ["advise", "As Ks Qs Js 2d"],
        ["bankroll", "--balance", "20", "--hands", "10"],
    ],
)
def test_every_command_shows_the_table_as_it_was_read(capsys, command):
    name, *more = command
    arguments = name, JACKS.slug, *more, "--table", PASTED_TABLES / "five-coin-column.txt"
    call_command(*arguments)
    said = capsys.readouterr().out
    assert "Full House pays 8 / 16 / 24 / 32 / 40 for 1 to 5 coins" in said
    assert "taken to be for a bet of 5 coins" in said
    call_command(*arguments, "--json")
    assert json.loads(capsys.readouterr().out)["pay_table"]["prizes"]["flush"][4] == 25
