"""Catch a misspelt setting. If it were ignored, it could leave a site unprotected."""

import os
import re
from collections.abc import Collection
from difflib import SequenceMatcher

from django.core.exceptions import ImproperlyConfigured

from casino.runtime.environment import KNOWN_NAMES

_PREFIX = "CASINO_"
_SHORT_FORMS = {"DBURL": "DATABASEURL", "TZ": "TIMEZONE"}
# Other programs' lines in a `.env` file often set DOMAIN, and Compose refuses to go without ours.
_NEVER_WITHOUT_THE_PREFIX = {"CASINO_DOMAIN"}
# A name with one of these words was meant for a setting that a site's safety depends on.
_TELLING_WORDS = {
    **dict.fromkeys(("SIGNUP", "CODE"), "CASINO_SIGNUP_CODE"),
    **dict.fromkeys(("GUEST", "GUESTS"), "CASINO_GUESTS"),
    **dict.fromkeys(("BACKUP", "BACKUPS"), "CASINO_BACKUP_DIR"),
    "DATA": "CASINO_DATA_DIR",
}


def check(names_in_files: Collection[str]) -> list[str]:
    """Refuse a near miss of a setting, and give a warning for any other unknown `CASINO_…` name.

    Call it once every setting has been read.
    """
    warnings = []
    for name in sorted(os.environ.keys() - KNOWN_NAMES):
        if not os.environ[name].strip():
            continue
        if meant := _meant_by(name, name in names_in_files):
            raise ImproperlyConfigured(
                f"{name} is no setting. Is it {meant}? Correct the name, or remove it."
            )
        if name.upper().startswith(_PREFIX):
            warnings.append(f"{name} is no setting, so it is ignored.")
    return warnings


def _meant_by(name: str, is_in_a_file: bool) -> str | None:
    """Give the setting that this name nearly is."""
    letters = _letters(name)
    start = max((letters[:length] for length in (6, 5, 7)), key=lambda s: _likeness(s, "CASINO"))
    if _likeness(start, "CASINO") < 0.8:
        return _meant_without_the_prefix(letters, is_in_a_file)
    stem, words = letters.removeprefix(start), set(name.upper().split("_")[1:])
    stem = _SHORT_FORMS.get(stem, stem)
    nearest = max(sorted(KNOWN_NAMES), key=lambda each: _likeness(stem, _letters(_stem(each))))
    if _likeness(stem, _letters(_stem(nearest))) >= 0.75:
        return nearest
    if telling := words & _TELLING_WORDS.keys():
        return _TELLING_WORDS[min(telling)]
    with_those_words = (each for each in KNOWN_NAMES if words and words <= {*each.split("_")})
    return min(with_those_words, default=None)


def _meant_without_the_prefix(letters: str, is_in_a_file: bool) -> str | None:
    """Such a name may be another program's, so it must be one slip from a setting that is unset.

    Except for the sign-up code, only a `.env` file is suspected of leaving the prefix out.
    """
    for setting in sorted(KNOWN_NAMES - _NEVER_WITHOUT_THE_PREFIX):
        may_be_meant = is_in_a_file or _stem(setting) in (setting, "SIGNUP_CODE")
        if may_be_meant and not os.environ.get(setting, "").strip():
            right = _letters(_stem(setting))
            shared = sum(
                b.size for b in SequenceMatcher(None, letters, right).get_matching_blocks()
            )
            if max(len(letters), len(right)) - shared <= (1 if len(right) > 6 else 0):
                return setting
    return None


def _stem(name: str) -> str:
    return name.removeprefix(_PREFIX)


def _letters(name: str) -> str:
    return re.sub("[^A-Z0-9]", "", name.upper())


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one, other).ratio()
