"""Users' text: what a name may hold, a spreadsheet's cell, and the bytes of a file."""

import io
import re
import unicodedata
from typing import Any

import charset_normalizer
import regex

# The Hangul fillers, the empty braille cell and the empty note head are drawn as a space.
_BLANKS = regex.compile(r"[\s\u115f\u1160\u3164\uffa0\u2800\U0001d159]+")
_UNSEEN = r"\p{Cc}\p{Cf}\p{Cs}\p{Default_Ignorable_Code_Point}"
_JOINER, _NOT_ASCII = r"[\u200c\u200d]", rf"[^\x00-\x7f{_UNSEEN}]"
# Unseen characters are kept only in these places, where they change how their neighbours are drawn.
_NEEDED = (
    r"\U0001f3f4[\U000e0030-\U000e007a]{4,7}\U000e007f",  # the flag of a region, such as Scotland
    rf"(?<=\p{{Canonical_Combining_Class=Virama}}){_JOINER}",  # an Indic consonant's form
    rf"(?<={_NOT_ASCII}\ufe0f?){_JOINER}(?={_NOT_ASCII})",  # inside a Persian word, or an emoji
    rf"(?<={_NOT_ASCII}|[0-9#*])\p{{Variation_Selector}}",
)
_UNSEEN_OR_NEEDED = regex.compile(rf"({'|'.join(_NEEDED)})|[{_UNSEEN}]")
# Unicode does not take these letters apart, but people type them without their strokes.
_WITHOUT_STROKES = str.maketrans(dict(zip("øłđħıð’", "oldhid'", strict=True), æ="ae", œ="oe"))
# What a spreadsheet would take for a formula, a number, a date or a truth value:
# =A1, 007, 1e5, 3-4, Mar1, true.
_MONTH = "[-. ]?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-. ]?"
_NOT_TEXT = re.compile(
    rf"[\s=+@\uff1d\uff0b\uff0d\uff20-].*|[$(.]?\d[-+\d.,/:%) ]*(e[-+]?\d+|[ap]m?)?"
    rf"|\d+{_MONTH}\d*|{_MONTH}\d+|true|false",
    re.IGNORECASE | re.DOTALL,
)
SAMPLE_BYTES = 64 * 1024  # how much of a file is read to tell its encoding


def clean_name(name: str) -> str:
    """Give a name on one line, without the characters that could hide or reorder text."""
    seen = _UNSEEN_OR_NEEDED.sub(lambda found: found[1] or "", _BLANKS.sub(" ", name))
    return " ".join(unicodedata.normalize("NFC", seen).split())


def can_be_seen(name: str) -> bool:
    """Say whether a cleaned name has more than accents, which have nothing to stand on."""
    return bool(regex.search(rf"[^\s\p{{Mark}}{_UNSEEN}]", name))


def fold_name(name: str) -> str:
    """Give a name without its letter case and accents, so that "Elodie" matches "Élodie"."""
    apart = unicodedata.normalize("NFKD", _BLANKS.sub(" ", name)).casefold()
    bare = regex.sub(rf"[\p{{Nonspacing_Mark}}{_UNSEEN}]", "", apart)
    return " ".join(unicodedata.normalize("NFC", bare).translate(_WITHOUT_STROKES).split())


def as_text(text: str) -> str:
    """Put an apostrophe before a CSV cell that a spreadsheet would not read as text."""
    return f"'{text}" if _NOT_TEXT.fullmatch(text) else text


def as_text_stream(file: io.FileIO) -> "io.TextIOWrapper[Any]":
    """Read UTF-8 or UTF-16, with or without a byte order mark, or Windows' Western encoding."""
    buffered = io.BufferedReader(file, SAMPLE_BYTES)
    sample, encodings = buffered.peek(SAMPLE_BYTES), ["utf_8", "utf_16", "cp1252"]
    found = charset_normalizer.from_bytes(sample, cp_isolation=encodings).best()
    encoding = found.encoding if found and found.encoding != "utf_8" else "utf-8-sig"
    return io.TextIOWrapper(buffered, encoding, "replace")
