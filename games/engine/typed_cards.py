"""Cards as people type them: `10h`, `TH`, `a♠`, `joker`, with commas or spaces or neither."""

import re
import unicodedata

from games.engine.cards import JOKERS, Card, Cards

# Suit signs become letters. Byte order marks, and emoji selectors after a sign, are dropped.
_PLAIN = str.maketrans("♣♧♦♢♥♡♠♤", "ccddhhss", "\ufeff\ufe0e\ufe0f")
_WORD = re.compile(r"""[^\s,;|/"'\[\]-]+""")
_CARD = re.compile(r"joker[12]?(?![0cdhs])|jk|x[12](?![0cdhs])|x|(?:10|[2-9tjqka])[cdhs]")
MAX_LENGTH = 200


def read_typed_cards(text: str, deck: Cards, count: int, about_the_count: str = "") -> Cards:
    """Read exactly `count` different cards of `deck`, or raise a ValueError that says why not."""
    if len(text) > MAX_LENGTH:
        raise ValueError(f"That is over {MAX_LENGTH} characters. Give {count} cards.")
    spellings = [each for word in _WORD.findall(text) for each in _spellings(word)]
    spare_jokers = [joker for joker in JOKERS if joker not in spellings]
    cards: list[Card] = []
    for spelling in spellings:
        if spelling.startswith("X") and JOKERS[0] not in deck:
            raise ValueError("This game has no joker.")
        if spelling == "X" and not spare_jokers:
            raise ValueError("The deck has only two jokers.")
        card = spare_jokers.pop(0) if spelling == "X" else Card(spelling)
        if card in cards:
            raise ValueError(f"{card} (the {card.name}) is there twice.")
        cards.append(card)
    if len(cards) != count:
        raise ValueError(f"Give {count} cards, not {len(cards)}.{about_the_count}")
    return tuple(cards)


def _spellings(word: str) -> list[str]:
    """Split a word into the cards that are run together in it. A joker with no number is `X`."""
    plain = unicodedata.normalize("NFKC", word).translate(_PLAIN).lower()
    pieces = _CARD.findall(plain)
    if "".join(pieces) != plain:
        raise ValueError(f"{word!r} is not a card. Write cards like As, 10h, q♦ or joker.")
    short = (re.sub("joker|jk", "x", piece).replace("10", "t") for piece in pieces)
    return [piece.capitalize() for piece in short]
