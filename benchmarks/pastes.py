"""The time to read the slowest pastes that we know of, against that for a quarter as much."""

from contextlib import suppress
from functools import partial
from timeit import repeat

from benchmarks.harness import Results
from games.engine import GAMES
from games.odds.pasted_tables.reader import read_table, recognise_game
from games.odds.pasted_tables.rows import MAX_CHARACTERS
from games.odds.pasted_tables.writer import write_table

RULES = GAMES["double-joker"]
PASTES = {  # how each starts, and what fills the rest
    "cells": ("Flush,", "1|"),
    "a list": ("Flush,", "1,"),
    "quotes": ("Flush,", '1,"'),
    "spaces": ("Flush,", " "),
    "lines like names": ("Flush,", "4 2 3 4 " * 3 + "\n"),
    "notes": (write_table(RULES, RULES.house_table) + "\nNote: ", "4 2 3 4 2 3 4 pays 9. "),
}


def read_as_the_planner_does(text: str) -> None:
    with suppress(ValueError):
        read_table(recognise_game(text) or RULES, text)


def seconds(start: str, filling: str, characters: int) -> float:
    text = (start + filling * characters)[:characters]
    return min(repeat(partial(read_as_the_planner_does, text), number=1, repeat=3))


def main() -> None:
    results = Results()
    for name, paste in PASTES.items():
        quarter, whole = seconds(*paste, MAX_CHARACTERS // 4), seconds(*paste, MAX_CHARACTERS)
        results.add(name, f"{whole:.3f} s against {quarter:.3f} s", whole / quarter, 5)
    results.finish()


if __name__ == "__main__":
    main()
