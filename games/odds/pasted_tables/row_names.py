"""The names that the rows of a pay table go by."""

import re
from functools import cache
from itertools import islice
from typing import Any

from games.engine import Rules
from games.engine.cards import JACK, KING
from games.engine.rules import LabelledCode

_MOST_WORDS = 16  # in a name

_NAME_WORD = re.compile(r"(?i)w/o\b|high card\b|[0-9]++(?:['’]?s\b)?|[^\W\d_]++(?:['’]s\b)?")
_LIST_NUMBER = re.compile(r"^\W*+[0-9]{1,2}(?:[.)]\s|\s?[\t|,;])")  # "3. Four of a Kind"
_FIRST_WRITTEN_PRIZE = re.compile(r":  [0-9]++  [0-9a-z]")  # "Four Aces:  2  4" has no kicker
_END_OF_A_NAME = re.compile(r"[0-9\t|(:;,=]|\s[\s–—-]")
# A word is looked up without its last "s", hence "les" and "plu".
_SAME_WORDS = {
    **dict(zip(("one", "two", "three", "four", "five"), "12345", strict=True)),
    **{"ace": "a", "king": "k", "queen": "q", "jack": "j", "deuce": "wild", "joker": "wild"},
    **{"without": "no", "wo": "no", "w/o": "no", "oak": "kind", "higher": "better"},
    **{"up": "better", "lower": "les", "below": "les", "worse": "les", "nat": "natural"},
    **{"six": "6", "sixe": "6"},
}
_PLURAL_RANKS = {"2": "deuce", "9": "nine", "10": "ten"}  # "10s" is a rank, and never a prize
_IDLE_WORDS = {
    *("of", "any", "an", "or", "and", "to", "thru", "through", "the", "card", "with", "w"),
    *("plu", "pay", "win", "x", "hand", "fifth"),
}
_FOUR = "(4|4( a)? kind|quad)"
_FIVE = "(5|5( a)? kind|quint)"
_LOW = "((2|wild)( 3)? 4|low)"
_HIGH_CARD = "(high card( a k)?|a k( high( card)?)?)"
_THE_REST = "(all |anything |everything )?(other|else|les|nothing)"
_KICKER = "( a)?( kicker)?"
_NO_KICKER = "(( a)? 5 k( kicker)?| no kicker| other)?"
# Patterns over a name's words, as `_words` gives them. None has a repeat. A row also goes by its
# code and its label. "a" is the ace or the article.
_NAMES = {
    "royal_flush": "(natural )?royal( straight)?( flush)?",
    "natural_royal_flush": "(natural )?royal( straight)?( flush)?( natural| no wild)?",
    "wild_royal_flush": "wild( wild)? royal( flush)?|royal( flush)?( a)? wild( wild)?",
    "four_deuces_with_ace": f"({_FOUR} wild|4 2)( a)? (a|kicker|a kicker)",
    "four_deuces": f"({_FOUR} wild|4 2)( no( a)? (a|kicker|a kicker)| 3 k| other)?",
    "five_aces": f"{_FIVE} a",
    "five_low": f"{_FIVE} (3( 4)? 5|low)",
    "five_of_a_kind": "(all )?(other )?(5( a)? kind|quint)( other|( a)?( wild)?)",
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
    "high_card": f"{_HIGH_CARD}( les)?|a high|no pair|les than( 1| a)? pair|{_THE_REST}",
    "high_pair": "(high |1 |a )?pair",
}
_HIGH_PAIRS = {  # by the lowest pair that is paid
    JACK: "j( better| q k a| a)?|job|jj( better)?",
    KING: "k( better| a)?|a k|kob|kk( better)?",
}
# "Pair (tens or better)" starts like a row's name, but is another hand.
_ANOTHER_PAIR = r"(high |1 |a )?pair (a|k|q|j|ten|nine|10 a|\w+ better)|high pair"


def find_row(rules: Rules[Any, Any], name: str) -> LabelledCode | None:
    row, rest = split_off_name(rules, name)
    return None if _words(rest) else row


def split_off_name(rules: Rules[Any, Any], line: str) -> tuple[LabelledCode | None, str]:
    """Give the row whose name starts a line and the rest of the line, or else None and all of it.

    A name may have numbers of its own ("4 Aces with 2, 3, 4"), so the longest is taken.
    """
    text = _LIST_NUMBER.sub("", line)
    words = _words(_FIRST_WRITTEN_PRIZE.split(text, maxsplit=1)[0])
    for length in range(len(words), 0, -1):
        if found := _names_in(rules).fullmatch(_phrase(words[:length])):
            rest = re.sub(r"(?i)^ (?:hand|card)s?\b", "", text[words[length - 1][1] :])
            if not found.lastgroup:
                break
            if not _runs_on(rest):
                return rules.categories(found.lastgroup), rest
    return None, line


def _runs_on(rest: str) -> bool:
    """Say whether a name goes on with words that make it something else, as "Flush draw" does."""
    words = _words(_END_OF_A_NAME.split(rest, maxsplit=1)[0])
    return bool(words) and words[0][0] not in ("even", "money", "push")


@cache
def _names_in(rules: Rules[Any, Any]) -> re.Pattern[str]:
    patterns = []
    for row in rules.paid_rows:
        names = [_phrase(_words(row.value)), _phrase(_words(row.label))]
        names += [_NAMES[row]] if row in _NAMES else []
        if row == "five_of_a_kind" and "five_low" in rules.paid_rows:
            names.append(f"{_FIVE} 6 k")
        if row == "high_pair" and (ranks := _HIGH_PAIRS.get(min(rules.high_ranks, default=0))):
            names.append(f"({_NAMES[row]} )?({ranks})( pair)?")
        patterns.append(f"(?P<{row.value}>{'|'.join(names)})")
    return re.compile("|".join([*patterns, _ANOTHER_PAIR]))


def _words(line: str) -> list[tuple[str, int]]:
    """Give a line's first telling words, and where each ends. "Four 2's thru 4's" has three."""
    words = ((_plain(found[0]), found.end()) for found in _NAME_WORD.finditer(line))
    return [*islice((word for word in words if word[0] not in _IDLE_WORDS), _MOST_WORDS)]


def _phrase(words: list[tuple[str, int]]) -> str:
    return " ".join(word for word, _ in words)


def _plain(word: str) -> str:
    singular = word.lower().removesuffix("s").rstrip("'’") or word.lower()
    if singular != word:
        singular = _PLURAL_RANKS.get(singular, singular)
    return _SAME_WORDS.get(singular, singular)
