"""The engine's words: English text that keeps what is needed to translate it later."""

from collections.abc import Mapping


class Phrase(str):
    """English text, with the message and the values that it was made from.

    `games.translation.translated` gives it in a reader's language.
    """

    message: str
    values: Mapping[str, object]


def gettext_noop(message: str, **values: object) -> Phrase:
    """Mark a message for the catalogues, and fill in its `%(name)s` places in English.

    It has the name of Django's function because `makemessages` looks for that.
    """
    written = {
        name: f"{value:,}" if type(value) is int else value for name, value in values.items()
    }
    phrase = Phrase(message % written if values else message)
    phrase.message, phrase.values = message, values
    return phrase
