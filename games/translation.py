"""Giving the engine's words, which are English, in the reader's language."""

from django.utils.translation import gettext

from core.numbers import number
from games.engine.phrases import Phrase


def translated(words: object) -> str:
    """Translate a phrase of the engine, or an error that was raised with one.

    Any other text, such as a name or what a player typed, stays as it is.
    """
    if isinstance(words, Exception) and len(words.args) == 1:
        words = words.args[0]
    if not isinstance(words, Phrase):
        return str(words)
    values = {
        name: number(value) if type(value) is int else translated(value)
        for name, value in words.values.items()
    }
    return gettext(words.message) % values if values else gettext(words.message)
