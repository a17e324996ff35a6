"""What each poker hand is, for the rules pages."""

from typing import NamedTuple

from games.engine.rules import LabelledCode


class Example(NamedTuple):
    cards: str
    meaning: str


_ROYAL = Example("Ts Js Qs Ks As", "Ten, jack, queen, king and ace, all of one suit.")
_EXAMPLES = {
    "royal_flush": _ROYAL,
    "natural_royal_flush": _ROYAL,
    "five_of_a_kind": Example("7c 7d 7h 7s X2", "Five cards of one rank, which takes a joker."),
    "wild_royal_flush": Example(
        "Th Jh X1 Kh Ah", "A royal flush in which a joker stands for a card."
    ),
    "straight_flush": Example("5d 6d 7d 8d 9d", "Five ranks in a row, all of one suit."),
    "four_of_a_kind": Example("Qc Qd Qh Qs 4d", "Four cards of one rank."),
    "full_house": Example("Kc Kd Ks 8h 8c", "Three cards of one rank, and two of another."),
    "flush": Example("2c 6c 9c Jc Kc", "Any five cards of one suit."),
    "straight": Example("6h 7c 8d 9s Th", "Five ranks in a row, in any suits."),
    "three_of_a_kind": Example("5c 5h 5s Jd 2h", "Three cards of one rank."),
    "two_pairs": Example("Jc Jh 4d 4s 9c", "Two cards of one rank, and two of another."),
    "pair": Example("Td Ts Kh 7c 3d", "Two cards of one rank."),
    "high_card": Example("Ad Kc 9h 6s 2d", "None of the above. Its highest card names it."),
}


def for_rows(rows: list[LabelledCode]) -> list[tuple[LabelledCode, Example]]:
    return [(row, _EXAMPLES[row]) for row in rows]
