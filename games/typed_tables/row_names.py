"""The names that the rows of a pay table go by."""

import re
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from games.engine import Rules
from games.engine.rules import LabelledCode

MOST_WORDS = 20  # in a name, with any figures that stand before it

_WORD = re.compile(r"(?i)w/o\b|high card\b|[0-9]++(?:['’]?s\b)?|[^\W\d_]++(?:['’]s\b)?")
_SAME_WORDS = {
    **dict(zip(("one", "two", "three", "four", "five"), "12345", strict=True)),
    **{"ace": "a", "king": "k", "queen": "q", "jack": "j", "deuce": "wild", "joker": "wild"},
    **{"without": "no", "wo": "no", "w/o": "no", "oak": "kind", "higher": "better"},
    **{"up": "better", "lower": "les", "below": "les", "worse": "les", "nat": "natural"},
}
_IDLE_WORDS = {
    *("of", "any", "an", "or", "and", "to", "thru", "through", "the", "card", "with", "w"),
    *("plu", "pay", "win", "x", "hand", "fifth"),
}
_FOUR = "(4|4( a)? kind|quad)"
_LOW = "((2|wild)( 3)? 4|low)"
_HIGH_CARD = "(high card( a k)?|a k( high( card)?)?)"
_KICKER = "( a)?( kicker)?"
_NO_KICKER = "(( a)? 5 k( kicker)?| no kicker| other)?"
# Patterns over a name's words, as `words_of` gives them. None has a repeat. A row also goes by its
# code and its label. "a" is the ace or the article.
_NAMES = {
    "royal_flush": "(natural )?royal( straight)?( flush)?",
    "natural_royal_flush": "(natural )?royal( straight)?( flush)?( natural| no wild)?",
    "wild_royal_flush": "wild( wild)? royal( flush)?|royal( flush)?( a)? wild( wild)?",
    "four_deuces": f"{_FOUR} wild|4 2",
    "five_of_a_kind": "5( a)? kind( a)?( wild)?|quint",
    "straight_flush": "(straight|str|st) ?flush",
    "four_aces_with_kicker": f"{_FOUR} a{_KICKER} ({_LOW}{_KICKER}|kicker)",
    "four_low_with_kicker": f"{_FOUR} {_LOW}{_KICKER} (a 4|a {_LOW}|{_LOW} a|kicker){_KICKER}",
    "four_aces": f"{_FOUR} a{_NO_KICKER}",
    "four_low": f"{_FOUR} {_LOW}{_NO_KICKER}",
    "four_of_a_kind": f"(all )?(other )?(4( a)? kind|quad)( other)?|{_FOUR} 5( 4)? k",
    "full_house": "full ?house|boat",
    "three_of_a_kind": "3( a)? kind|trip",
    "two_pairs": "2 pair",
    "pair": f"(1 |a )?pair( les| {_HIGH_CARD})?|{_HIGH_CARD} (1 |a )?pair",
    "high_card": f"{_HIGH_CARD}|a high|no pair|les than( 1| a)? pair",
    "high_pair": "(high |1 |a )?pair",
}
_HIGH_PAIRS = {
    "Jacks or Better": "j( better| q k a| a)?|job",
    "Kings or Better": "k( better| a)?|a k",
}
_RANKS = {"a", "k", "q", "j", "ten", "wild"}
_OF_HANDS = _RANKS | {*re.findall("[a-z]+", " ".join(_NAMES.values())), "better", "high card"}
_OF_PRIZES = {"for", "in", "even", "money", "back", "coin", "credit", "exactly"}


class Word(NamedTuple):
    text: str
    start: int
    end: int


def words_of(line: str) -> list[Word]:
    """Reduce the start of a line to its telling words: "Four 2's thru 4's" becomes 4, 2 and 4."""
    words = (Word(_plain(found[0]), *found.span()) for found in _WORD.finditer(line))
    return [*islice((word for word in words if word.text not in _IDLE_WORDS), MOST_WORDS)]


def phrase(words: list[Word]) -> str:
    return " ".join(word.text for word in words)


def is_a_rank(word: Word) -> bool:
    return word.text in _RANKS


def has_a_hands_words(text: str) -> bool:
    return any(word.text in _OF_HANDS for word in words_of(text.replace(" a ", " ")))


def is_prose(text: str) -> bool:
    """Say whether a line is a sentence or a title, and not a hand's name with its prizes.

    One word that no row has is allowed, as in "Sequential Royal".
    """
    words = [word.text for word in words_of(text) if word.text.isalpha()]
    is_a_sentence = re.search(r"(?i)^\W*+the |\bpay[a-z]*+ [0-9,]++ for [a-z]", text)
    return bool(is_a_sentence) or sum(word not in _OF_HANDS | _OF_PRIZES for word in words) > 1


def find_row(rules: Rules[Any, Any], name: str) -> LabelledCode | None:
    return row_called(rules, phrase(words_of(name)))


def row_called(rules: Rules[Any, Any], words: str) -> LabelledCode | None:
    found = _names_in(rules).fullmatch(words)
    return rules.categories(found.lastgroup) if found and found.lastgroup else None


def begins_with_a_name(rules: Rules[Any, Any], words: str) -> bool:
    return bool(_names_in(rules).match(words))


@cache
def _names_in(rules: Rules[Any, Any]) -> re.Pattern[str]:
    patterns = []
    for row in rules.paid_rows:
        names = [phrase(words_of(row.value)), phrase(words_of(row.label))]
        names += [_NAMES[row]] if row in _NAMES else []
        if ranks := _HIGH_PAIRS.get(row.label):
            names.append(f"({_NAMES[row]} )?({ranks})( pair)?")
        patterns.append(f"(?P<{row.value}>{'|'.join(names)})")
    return re.compile("|".join(patterns))


def _plain(word: str) -> str:
    singular = word.lower().removesuffix("s").rstrip("'’") or word.lower()
    if singular != word and singular in ("2", "10"):  # "2s" and "10s" are ranks, and never prizes
        singular = "deuce" if singular == "2" else "ten"
    return _SAME_WORDS.get(singular, singular)
