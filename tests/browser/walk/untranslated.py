"""Finding what is still English in a text that should be all in the made-up language."""

import re

from games.engine import GAMES
from games.engine.catalogue import NAMED_TABLES
from games.engine.phrases import Phrase
from tests.browser.long_messages import LONG_NAME

_PROPER_NAMES = (name for name in NAMED_TABLES if not isinstance(name, Phrase))
_NAMES = {"Casino", *_PROPER_NAMES, *(rules.name for rules in GAMES.values())}
_ALLOWED = {
    # A machine's marquee has each word of its name on a line of its own.
    "a word of a game's name": f"^({'|'.join(w for r in GAMES.values() for w in r.name.split())})$",
    "the name of the site, a game or a pay table": "|".join(
        map(re.escape, sorted(_NAMES, key=len, reverse=True))
    ),
    "what a user typed, which in the walks begins with zed": rf"\b[Zz]ed\S*|{LONG_NAME}",
    "the names of the layout test's players": r"\b(host-of|at)-\S+",
    "an address": r"https?://\S+|\S*127\.0\.0\.1\S*",
    "a hash, a seed or a secret": r"\b([0-9a-f]{8,}|[A-Z2-7]{32})\b",
    "a typed card": r"\b[2-9TJQKA][cdhs]\b",
    "a time zone": r"\b(UTC|GMT)\b|^[A-Z]\w+/[A-Z][\w/ +-]*$",
    "the language's own name, and the browser's word in a list": r"\b(Deutsch|und)\b",
    "the browser and its system": r"\b(HeadlessChrome|Chrome|Linux|Mac|Windows)\b",
    "a date in figures": r"\b\d\d?\.\d\d?\.(\d{4})?",
}
_ENGLISH = {
    "a word": r"[A-Za-z]{2,}",
    "a sign that no message placed": r"[$¢%]",
    "a decimal point": r"\d\.(\d\d?|\d{4,})(?!\d)|(?<![\d.])0\.\d",
    "commas between thousands": r"\d,\d{3}[.,]\d",
}
_allowed, _english = (re.compile("|".join(each.values())) for each in (_ALLOWED, _ENGLISH))


def english_in(text):
    return [found[0] for found in _english.finditer(_allowed.sub(" ", " ".join(text.split())))]
