"""Right answers, from exact enumeration done apart from this code."""

import json
from operator import mul
from pathlib import Path

DATA = Path(__file__).parent.parent / "data"
PASTED_TABLES = DATA / "pasted_tables"


def _load(name):
    return json.loads((DATA / f"{name}.json").read_text())


DEALS = _load("deals")
RETURNS = _load("returns")
HOLDS = _load("double_joker_holds")
MACHINES = _load("machines")
NAMED_TABLES = {row["name"]: row for row in _load("named_tables")}
TABLE_ROUNDS = _load("table_rounds")
SHOWDOWNS = _load("caribbean_stud_showdowns")
DECISIONS = _load("caribbean_stud_decisions")

# Deals that come with a salt can be played through the site, given this dealing key.
PLANTED = {
    row.get("dealt_category") or row["outcome_of_a_bet"]: row for row in DEALS if "salt" in row
}
DEALING_KEY = PLANTED["nothing"]["dealing_key"]

PRIZES = {
    "natural_royal_flush": [400, 800, 1200, 1600, 3000],
    "five_of_a_kind": [100, 200, 300, 400, 500],
    "wild_royal_flush": [50, 100, 150, 200, 250],
    "straight_flush": [25, 50, 75, 100, 125],
    "four_of_a_kind": [8, 16, 24, 32, 40],
    "full_house": [5, 10, 15, 20, 25],
    "flush": [4, 8, 12, 16, 20],
    "straight": [3, 6, 9, 12, 15],
    "three_of_a_kind": [2, 4, 6, 8, 10],
    "two_pairs": [1, 2, 3, 4, 5],
    "nothing": [0, 0, 0, 0, 0],
}


def expectations(solver, hands, decisions, table, coins):
    """The expected net gain of each decision, from the solver's counts for many hands at once."""
    return [
        sum(map(mul, ways, solver.nets(table, coins))) / solver.common_ways
        for ways in solver.ways(hands, decisions).tolist()
    ]


def pasted_table(name):
    return (PASTED_TABLES / name).read_text("utf-8")
