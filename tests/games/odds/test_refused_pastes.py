"""A paste that is wrong or in doubt is refused by its line."""

import random
import re

import pytest

from games.coach.wording.pasted_tables import explain_refusal
from games.engine import GAMES
from games.odds.pasted_tables.faults import Unreadable
from games.odds.pasted_tables.reader import read_table, recognise_game
from games.odds.pasted_tables.writer import write_table
from tests.support.expected import pasted_table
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

JOKERS = GAMES["double-joker"]


@pytest.mark.parametrize("game", MACHINES)
def test_a_slip_in_any_one_cell_is_refused_by_its_line(game):
    rules = GAMES[game]
    labels = [row.label for row in rules.paid_rows]
    for columns in (range(5), range(4, -1, -1), [4], [0, 4]):
        rows = [[paid[at] for at in columns] for paid in rules.house_table.prizes.values()]
        for number, row in enumerate(rules.paid_rows, start=1):
            for at, prize in enumerate(rows[number - 1]):
                for slip in (prize * 10, prize // 10, f"{prize}.5", f"{prize}O"):
                    typed = [[*each] for each in rows]
                    typed[number - 1][at] = slip
                    text = "\n".join(map(cells, labels, *zip(*typed, strict=True)))
                    with refused(rules, f"^Line {number}: {row.label}"):
                        read_table(rules, text)


@pytest.mark.parametrize("game", GAMES)
def test_tables_side_by_side_are_counted(game):
    rules = GAMES[game]
    rows = [line.split(":") for line in write_table(rules, rules.house_table).splitlines()]
    for count, word in [(2, "two"), (3, "three"), (5, "five")]:
        text = "\n".join(cells(name, *paid.split()[:1] * count) for name, paid in rows)
        with refused(rules, f"Line {len(rows)} .* holds {word} tables"):
            read_table(rules, text)


@pytest.mark.parametrize(
    ("rules", "text", "cause"),
    [
        (
            JACKS,
            pasted(JACKS.house_table, lambda name, p, n: f"{p[4]} for {name}"),
            "its name first",
        ),
        (JACKS, pasted_table("side-by-side.txt"), "Line 10 .* holds five tables"),
        (JACKS, pasted_table("one-slip.txt"), "Line 4: Full House pays 400 for 5 coins, where 40"),
        (JACKS, FIVE_COINS.replace(". 5\n", ". 7\n"), "Line 9: .* pays 7 for 5 coins"),
        (JACKS, EACH_COIN.replace("r\t1", "r\t2"), "Line 9: .* where 1 is usual"),
        (JACKS, EACH_COIN + "\nNote: a full house pays 8 here", "Line 10: .* what Full House pays"),
        *(
            (JACKS, f"{EACH_COIN}\nNote: the full {said} 6.", "Line 10: .* what Full House")
            for said in ("house pays only", "house now pays", "houses pay just")
        ),
        (JACKS, re.sub("(?m)^", "5\t", EACH_COIN.replace("\t6", "")), "Line 5: Flush .* has none"),
        (JACKS, re.sub(r"(?m)\t(\d+)$", r" $\1.50", EACH_COIN), "Line 1: .* a whole number"),
        (JACKS, EACH_COIN + "\nNote: trips pays 2", "Line 10: .* what Three of a Kind"),
        (JACKS, EACH_COIN + "\nWild Royal\t25", "Line 10: 'Wild Royal 25' is not a row"),
        (STUD, STUD_ODDS + "Royal Flush 50 to 1", "Line 10: Royal Flush is on line 1 too"),
        *(
            (JACKS, EACH_COIN.replace("Jacks or Better", "Pair*") + f"\n* {note}", "Line 10 names")
            for note in (
                *("10s or better", "10’s or higher", "Tens and up", "10s+", "9s or better"),
                *("Qs or better", "Q or higher", "Sevens or better", "QQ+", "TT or better"),
                *("Tens-or-Better", "Queen or better"),
            )
        ),
        (
            JACKS,
            "Tens or Better\n" + EACH_COIN.replace("Jacks or Better", "Pair") + "\tjust the bet",
            "Line 1 names another pair",
        ),
        (JACKS, EACH_COIN + "\nNote: quads in sevens pay 50", "Line 10: .* what Four of a Kind"),
        *(
            (JACKS, f"{EACH_COIN}\n{note}", "Line 10: This may change a prize")
            for note in (
                *("A royal in diamonds pays double.", "Flushes of hearts pay triple"),
                *("Any win on Sundays pays twice as much", "9/6 Jacks: royals pay double"),
            )
        ),
        *(
            (JACKS, EACH_COIN.replace("800", royal) + note, f"Line {line} speaks of a jackpot")
            for royal, note, line in [
                ("250x base (+ progressive jackpot at max bet)", "", 1),
                ("800 plus the jackpot", "", 1),
                ("250*", "\n* Progressive with five coins", 10),
            ]
        ),
        (JACKS, EACH_COIN.replace("\t9", "\t9 (now 8)"), "Line 4: Full House must be given"),
        (JACKS, EACH_COIN.replace("Jacks or Better", "Pair (9s+)"), "Line 9: 'Pair"),
        (JACKS, "Tens or Better\n" + EACH_COIN.replace("Jacks or Better", "Pair"), "Line 1 names"),
        (JOKERS, write_table(JOKERS, JOKERS.house_table) + "\nOne joker is used", "Line 11 names"),
        (JACKS, "\n" * 1000 + EACH_COIN, "over 1,000 lines"),
        *(
            (JACKS, EACH_COIN.replace("800", "250") + f"\n{note}", "Line 10: This may change")
            for note in ("(4000 with 5 coins)", "Jackpot 4000", "Royal Flush is 4k at most")
        ),
        *(
            (JACKS, f"{EACH_COIN}\n{row}", f"Line 10: '{row}' is not a row")
            for row in ("Four 7s 50", "Four J-K 40", "Pair of 10s 1", "Royal Flush in Spades 2000")
        ),
        *(
            (JACKS, f"{EACH_COIN}\n{row}", "Line 10: .* is on line . too")
            for row in ("Flush 5 per coin", "Jacks or Better 2 4 6 8 10")
        ),
        *(
            (JACKS, EACH_COIN.replace("\t9", f"\t{prize}"), "Line 4: Full House must be given")
            for prize in ("8 or 9", "9 (10 with max bet)", "(any 5 cards)", "9.5")
        ),
        (JACKS, "Five of a Kind\t200\n" + EACH_COIN, "Line 1: 'Five of a Kind 200' is not"),
        (
            JACKS,
            EACH_COIN.replace("800", "800 (worth $1,000)"),
            "Line 1: Royal Flush is in dollars",
        ),
        (JACKS, EACH_COIN.replace("\t4", "\t4\tto 1"), "Line 6: Straight is written “to 1”"),
        (JACKS, EACH_COIN.replace("\nFlush", "\nFlush draw"), "Line 5: 'Flush draw 6' is not"),
        (JACKS, EACH_COIN.replace("Jacks or Better", "High Pair (Queens or better)"), "Line 9: "),
        (STUD, STUD_ODDS.replace("All other", "High card"), "no row for Pair"),
        (STUD, STUD_ODDS.replace("All other", "Pair") + "High card Push", "Line 10: High Card"),
        (JACKS, FIVE_COINS.replace(" 25\n", " 26\n"), "Line 5: Flush pays 26 for 5 coins"),
        (JACKS, EACH_COIN.replace("800", "4000"), "Line 1: Royal Flush would pay 4,000 for each"),
        (JACKS, EACH_COIN.replace("\t9", "\t30"), "Line 4: Full House would pay more than Four"),
        (JACKS, EACH_COIN.replace("\t3", "\tExactly three alike\t30"), "Line 7: Three of a Kind"),
        (JACKS, EACH_COIN.replace("\t6", "\t6 or 5"), "Line 5: Flush"),
        (JACKS, EACH_COIN + "\nThe royal pays 4,700 on Sundays", "Line 10: "),
        (JACKS, EACH_COIN + "\nWith 5 coins a royal pays 4,700", "Line 10: "),
        (
            JACKS,
            "Sequential Royal\t10,000\n" + EACH_COIN,
            "Line 1: 'Sequential Royal 10,000'",
        ),
        (JACKS, EACH_COIN.replace("Jacks or Better", "Pair (tens or better)"), "Line 9: 'Pair"),
        (JACKS, EACH_COIN.replace("Jacks or Better", "Pair 10s+"), "Line 9: 'Pair"),
        (JACKS, EACH_COIN.replace("Jacks or Better", "Pair (Kings or Aces)"), "Line 9: 'Pair"),
        (
            JACKS,
            EACH_COIN.replace("800", "250*") + "\n* 4000 for a 5-coin bet",
            "Line 10: This may change",
        ),
        (
            JACKS,
            EACH_COIN.replace("800", "250") + "\nPays 800 with max coins",
            "Line 10: This may change",
        ),
        (JACKS, EACH_COIN.replace("Full House", "Ful Hose"), "Full House. Line 4: 'Ful Hose"),
        (JACKS, EACH_COIN + "\n" + EACH_COIN, "Line 10: Royal Flush is on line 1 too"),
        (
            JACKS,
            pasted_table("rows-in-words.txt"),
            "rows of Double Double Bonus, not Jacks or Better",
        ),
        (
            STUD,
            STUD_ODDS.replace("\t7", "\t70"),
            "Line 4: Full House would",
        ),
        (STUD, STUD_ODDS.replace("r\t1 to 1", "r\t3"), "Line 9: "),
    ],
)
def test_what_is_in_doubt_is_refused_by_its_line(rules, text, cause):
    with refused(rules, cause):
        read_table(rules, text)


def test_text_that_is_no_table_has_no_game_and_never_crashes_the_reader():
    chance = random.Random(1)
    pieces = [*EACH_COIN.split(), *"\n\n\t ,.:()%-x0", "to 1", "1 in ", "9" * 50, "²", "٣", "İ"]
    for _ in range(100):
        text = "".join(chance.choices(pieces, k=chance.randint(0, 40)))
        assert recognise_game(text) is None
        rules = chance.choice([JACKS, STUD])
        with refused(rules, r"^No table of|no row for"):
            read_table(rules, text)


@pytest.mark.parametrize("game", GAMES)
def test_a_damaged_table_is_read_or_refused_and_never_crashes_the_reader(game):
    rules, chance = GAMES[game], random.Random(game)
    words = re.split(r"(\s+)", write_table(rules, rules.house_table))
    others = ["", "\n", "\t", ",", " 1", " 0", " (even money)", " 4k", " exactly", " 2.5%", " or 9"]
    outcomes = set()
    for _ in range(150):
        damaged = [*words]
        for at in chance.sample(range(len(words)), chance.randint(1, 3)):
            damaged[at] = chance.choice(["", words[at]]) + chance.choice(others)
        try:
            table_of(rules, "".join(damaged))
            outcomes.add("read")
        except Unreadable as refusal:
            outcomes.add("refused" if explain_refusal(rules, refusal) else "unexplained")
    assert outcomes == {"read", "refused"}
