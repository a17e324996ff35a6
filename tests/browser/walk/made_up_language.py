"""A made-up language, in which whatever went through a catalogue can be told from what did not.

Each message is a third longer than its English, and has no plain letters side by side, no `$`, no
`¢` and no `%`. It is a dialect of German, so its numbers have a decimal comma.
"""

import re
from itertools import count
from pathlib import Path
from string import ascii_letters

import django.conf
import polib
from django.apps import apps
from django.utils.translation import to_locale

from tests.support.site import ROOT

CODE = "de-xa"

_ACCENTED = str.maketrans(ascii_letters, "áƀçðéƒğĥíĵķĺɱñóþɋŕšţúṽŵẋýžÁƁÇÐÉƑĞĤÍĴĶĹṀÑÓÞɊŔŠŢÚṼŴẊÝŽ")
_SIGNS = {"$": "£", "¢": "¤", "%": "‰", "%%": "‰", ".": "·", ",": "·"}
# A letter that stands alone is kept, as it may be a card, a key or part of a date's pattern.
_PARTS = re.compile(
    r"(?P<kept>%(\(\w+\))?[.\d]*[sdrf]|\{\w*\}|<code>.*?</code>|<[^>]+>|&\w+;)"
    r"|(?P<word>[A-Za-z]{2,})"
    r"|(?P<sign>[$¢]|%%?|(?<=\d)[.,](?=\d))"
)


def translate(english):
    """Accent each word, and double enough of its letters to add a third to the message."""
    words = [part["word"] or "" for part in _PARTS.finditer(english)]
    letters = len("".join(words))
    extra = -(-len(_PARTS.sub(lambda part: "" if part["kept"] else part[0], english)) // 3)
    places = count()

    def stretched(letter):
        place = next(places)
        return letter * (1 + (place + 1) * extra // letters - place * extra // letters)

    def replace(part):
        if part["word"]:
            return "".join(map(stretched, part["word"])).translate(_ACCENTED)
        return part["kept"] or _SIGNS[part["sign"]]

    return _PARTS.sub(replace, english)


def write_catalogues(locale_folder):
    folder = locale_folder / to_locale(CODE) / "LC_MESSAGES"
    folder.mkdir(parents=True)
    for domain, borrowed in [("django", _messages_of_libraries()), ("djangojs", {})]:
        own = _by_key(polib.pofile(ROOT / f"locale/de/LC_MESSAGES/{domain}.po"))
        catalogue = polib.POFile()
        catalogue.metadata = {
            "Content-Type": "text/plain; charset=UTF-8",
            "Plural-Forms": "nplurals=2; plural=(n != 1);",
        }
        catalogue.extend(map(_translated, (borrowed | own).values()))
        catalogue.save_as_mofile(folder / f"{domain}.mo")


def _messages_of_libraries():
    """Give only those that both our languages have, so that a gap in either shows as English."""
    packages = [Path(django.conf.__file__).parent, *(app.path for app in apps.get_app_configs())]

    def translated_into(language):
        paths = (Path(each, "locale", language, "LC_MESSAGES/django.mo") for each in packages)
        return _by_key(entry for path in paths if path.exists() for entry in polib.mofile(path))

    spanish = translated_into("es")
    return {key: entry for key, entry in translated_into("de").items() if key in spanish}


def _by_key(entries):
    return {(entry.msgctxt, entry.msgid): entry for entry in entries}


def _translated(entry):
    made = polib.POEntry(msgctxt=entry.msgctxt, msgid=entry.msgid, msgid_plural=entry.msgid_plural)
    if entry.msgid_plural:
        made.msgstr_plural = {0: translate(entry.msgid), 1: translate(entry.msgid_plural)}
    else:
        made.msgstr = translate(entry.msgid)
    return made
