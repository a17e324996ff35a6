"""The names that the rows of a pay table go by."""

import re
from typing import Any

from games.engine import Rules
from games.engine.rules import LabelledCode

_SAME_WORDS = {
    **dict(zip(("one", "two", "three", "four", "five"), "12345", strict=True)),
    **{"ace": "a", "king": "k", "jack": "j", "deuce": "wild", "joker": "wild"},
    **{"w": "with", "+": "with", "without": "no", "wo": "no"},
}
_IDLE_WORDS = {"of", "any", "or", "and", "to", "thru", "through", "the", "card"}
_LOW = "(2 4|2 3 4|low)"
# Patterns over a name's words, as `_words` gives them.
_NAMES = {
    "royal_flush": "(natural )?royal( flush)?",
    "natural_royal_flush": "(natural )?royal( flush)?( natural|( with)? no wild)?",
    "wild_royal_flush": "wild royal( flush)?|royal( flush)?( with)? wild",
    "four_deuces": "4 (wild|2)",
    "five_of_a_kind": "5 kind|5oak|quint",
    "straight_flush": "(straight|str|st) flush",
    "four_aces_with_kicker": f"4 a( with)? ({_LOW}|kicker|{_LOW} kicker)",
    "four_low_with_kicker": f"4 {_LOW}( with)? (a 4|a 2 3 4|2 3 4 a|a {_LOW}|kicker)( kicker)?",
    "four_aces": "4 a|4 kind a",
    "four_low": f"4( kind)? {_LOW}",
    "four_of_a_kind": "(other )?4 kind( other)?|4oak|quad|4( kind)? 5 k",
    "full_house": "full ?house|boat",
    "flush": "flush",
    "straight": "straight",
    "three_of_a_kind": "3 kind|3oak|trip",
    "two_pairs": "2 pair",
    "pair": "(1 )?pair( less)?",
    "high_card": "high|a k( high)?",
    "high_pair": "high pair|pair",
}
_PAYS_NOTHING = "nothing|no prize|no win|(all )?other( hand)?|loser|total( .*)?"


def find_row(rules: Rules[Any, Any], name: str) -> LabelledCode | None:
    words = _words(name)
    for row in rules.paid_rows:
        own = "|".join(re.escape(_words(each)) for each in (row.value, row.label))
        as_a_pair = "(pair )?" if row == "high_pair" else ""  # "Pair of jacks or better"
        if re.fullmatch(f"{_NAMES.get(row, own)}|{as_a_pair}({own})", words):
            return row
    return None


def pays_nothing(name: str) -> bool:
    """Say whether this is a line that tables have for the hands that lose, or for a total."""
    return bool(re.fullmatch(_PAYS_NOTHING, _words(name)))


def _words(name: str) -> str:
    """Reduce a name to its telling words: "Four 2's thru 4's" becomes "4 2 4"."""
    plain = re.sub(r"(?<![a-z])an?[\s_-](?=kind|joker|wild|deuce|kicker)", "", name.lower())
    plain = re.sub(r"(?<=[a-z])\+(?!\s*\w)", " better", plain)  # "Jacks+"
    found = re.findall(r"[^\W_]+|\+", plain.replace("w/o", "wo").replace("'", "").replace("’", ""))
    singular = (word.removesuffix("s") or word for word in found)
    return " ".join(_SAME_WORDS.get(word, word) for word in singular if word not in _IDLE_WORDS)
