"""Cards as people type or paste them: `10h`, `TH`, `a♠`, `♠A`, `🂡` or `joker`, spaced or not."""

import re
import unicodedata

from games.engine.cards import JOKERS, Card, Cards
from games.engine.phrases import gettext_noop

MAX_LENGTH = 200

# Unicode has a row of playing cards for each suit, with a knight between the jack and the queen.
_PICTURES = {
    0x1F0A1 + 16 * row + place: f" {rank}{suit} "
    for row, suit in enumerate("shdc")
    for place, rank in enumerate("A23456789TJ QK")
    if rank != " "
} | dict.fromkeys(map(ord, "🃏🃟🂿"), " joker ")
# Suits get one sign each. Byte order marks, and emoji selectors after a sign, are dropped.
_SIGNS = str.maketrans("♧♢♡❤♤", "♣♦♥♥♠", "\ufeff\ufe0e\ufe0f")
_LETTERS = str.maketrans("♣♦♥♠", "cdhs")
_RANK, _SIGN = "(10|[2-9tjqka])", "([♣♦♥♠])"
_WORD = re.compile(r"""[^\s,;|/"'\[\]()-]+""")
_CARD = re.compile(r"joker[12]?(?![0cdhs])|jk|wild|x[12](?![0cdhs])|x|(?:10|[2-9tjqka])[cdhs]")
_WRONG_COUNT = gettext_noop("Give %(count)s cards, not %(given)s.")


def read_typed_cards(
    text: str, deck: Cards, count: int, wrong_count: str = _WRONG_COUNT, wild_cards: Cards = ()
) -> Cards:
    """Read exactly `count` different cards of `deck`, or raise a ValueError that says why not.

    The word `wild` is any of `wild_cards` that is not there already, or else a joker.
    `wrong_count` is the message for too many cards or too few.
    """
    if len(text) > MAX_LENGTH:
        too_long = gettext_noop(
            "That is over %(most)s characters. Give %(count)s cards.", most=MAX_LENGTH, count=count
        )
        raise ValueError(too_long)
    spellings = _spellings(_without_a_lead_in(text))
    jokers = tuple(joker for joker in JOKERS if joker in deck)
    cards: list[Card] = []
    for spelling in spellings:
        choices = {"X": jokers, "Wild": wild_cards or jokers}.get(spelling)
        spare = (each for each in choices or () if each not in (*spellings, *cards))
        card = Card(spelling) if choices is None else next(spare, None)
        if card is None or card not in deck:
            raise ValueError(_too_many(choices or jokers, spelling))
        if card in cards:
            # Translators: As in "As (the ace of spades) is there twice." Names differ in gender.
            twice = gettext_noop(
                "%(card)s (the %(name)s) is there twice.", card=card, name=card.name
            )
            raise ValueError(twice)
        cards.append(card)
    if len(cards) != count:
        raise ValueError(gettext_noop(wrong_count, count=count, given=len(cards)))
    return tuple(cards)


def _too_many(in_the_deck: Cards, spelling: str) -> str:
    if not in_the_deck and spelling == "Wild":
        return gettext_noop("This game has no wild card.")
    if not in_the_deck:
        return gettext_noop("This game has no joker.")
    if not in_the_deck[0].is_joker:
        return gettext_noop("The deck has only %(count)s wild cards.", count=len(in_the_deck))
    if in_the_deck[1:]:
        return gettext_noop("The deck has only two jokers.")
    return gettext_noop("The deck has only one joker, X1.")


def _without_a_lead_in(text: str) -> str:
    """Drop the words that a hand history has before its cards: `Dealt to Hero [Ah Kd …]`."""
    lead_in, bracket, rest = text.partition("[")
    try:
        _spellings(lead_in)
    except ValueError:
        return rest if bracket else text
    return text


def _spellings(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKC", text).translate(_PICTURES).translate(_SIGNS)
    # Signs come after their ranks, unless the first of them has no rank before it.
    if re.match(rf"(?i)[^♣♦♥♠]*?(?<![a-z]){_RANK}\s*{_SIGN}|[^♣♦♥♠]*{_RANK}{_SIGN}", plain):
        plain = re.sub(rf"(?i){_RANK}\s+{_SIGN}", r"\1\2", plain)
    else:
        plain = re.sub(rf"(?i){_SIGN}\s*{_RANK}", r"\2\1", plain)
    return [each for word in _WORD.findall(plain) for each in _cards_in(word)]


def _cards_in(word: str) -> list[str]:
    """Split a word into the cards that are run together in it. A joker with no number is `X`."""
    plain = re.sub("comod[ií]n", "wild", word.translate(_LETTERS).lower()).replace("jóker", "joker")
    pieces = _CARD.findall(plain)
    if "".join(pieces) != plain:
        # Translators: Keep the examples. In any language, s, h, d and c are typed for ♠, ♥, ♦, ♣.
        not_a_card = gettext_noop(
            "%(word)s is not a card. Write cards like As, 10h, q♦ or joker.", word=repr(word)
        )
        raise ValueError(not_a_card)
    short = (re.sub("joker|jk", "x", piece).replace("10", "t") for piece in pieces)
    return [piece.capitalize() for piece in short]
