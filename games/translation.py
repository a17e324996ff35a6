"""Giving the engine's words, which are English, in the reader's language."""

from typing import Any

from django.utils.translation import gettext

from core.numbers import number
from games.engine import Rules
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


def name_of_table(rules: Rules[Any, Any], table: Any) -> str | None:
    """Give the name that players know a table by, if it has one. Most are proper names."""
    name = rules.name_of_table(table)
    return name and translated(name)
