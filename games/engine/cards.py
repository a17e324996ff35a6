"""Cards, decks, and which ranks make a straight."""

from collections.abc import Collection, Iterable
from functools import cache

from games.engine.phrases import gettext_noop

RANKS = "23456789TJQKA"
SUITS = "cdhs"
TEN, JACK, QUEEN, KING, ACE = range(10, 15)

_RANK_OF = {letter: rank for rank, letter in enumerate(RANKS, start=2)}
_RANK_NAME = {
    # Translators: From here to "ace", the rank of a card, as in "two of clubs".
    "2": gettext_noop("two"),
    "3": gettext_noop("three"),
    "4": gettext_noop("four"),
    "5": gettext_noop("five"),
    "6": gettext_noop("six"),
    "7": gettext_noop("seven"),
    "8": gettext_noop("eight"),
    "9": gettext_noop("nine"),
    "T": gettext_noop("ten"),
    "J": gettext_noop("jack"),
    "Q": gettext_noop("queen"),
    "K": gettext_noop("king"),
    "A": gettext_noop("ace"),
}
_SUIT_SIGN = dict(zip(SUITS, "♣♦♥♠", strict=True))
_SUIT_NAME = {
    "c": gettext_noop("clubs"),
    "d": gettext_noop("diamonds"),
    "h": gettext_noop("hearts"),
    "s": gettext_noop("spades"),
}
_JOKER = gettext_noop("joker")


class Card(str):
    """A card, spelled as it is stored and sent: `As`, `Td`, or the jokers `X1` and `X2`."""

    __slots__ = ()

    @property
    def is_joker(self) -> bool:
        return self[0] == "X"

    @property
    def rank(self) -> int:
        """The rank, from 2 to 14 with the ace high. A joker has none."""
        return _RANK_OF[self[0]]

    @property
    def suit(self) -> str:
        return self[1]

    @property
    def symbol(self) -> str:
        return _JOKER if self.is_joker else self[0].replace("T", "10") + _SUIT_SIGN[self.suit]

    @property
    def name(self) -> str:
        if self.is_joker:
            return _JOKER
        rank, suit = _RANK_NAME[self[0]], _SUIT_NAME[self.suit]
        # Translators: The name of a card, as in "ace of spades".
        return gettext_noop("%(rank)s of %(suit)s", rank=rank, suit=suit)


Cards = tuple[Card, ...]

STANDARD_DECK: Cards = tuple(Card(rank + suit) for rank in RANKS for suit in SUITS)
JOKERS: Cards = (Card("X1"), Card("X2"))

_BY_SPELLING = {str(card): card for card in STANDARD_DECK + JOKERS}


def read_cards(text: str) -> Cards:
    """Read cards that are written as `"As Td X1"`."""
    try:
        return tuple(_BY_SPELLING[word] for word in text.split())
    except KeyError as unknown:
        raise ValueError(f"{unknown} is not a card.") from None


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join(cards)


def ranks_and_suitedness(
    cards: Iterable[Card], leaving_out: Cards = ()
) -> tuple[tuple[int, ...], bool]:
    """Give all that a ranking depends on: the sorted ranks, and whether they share a suit.

    It works on the cards' spelling, because the audit does this millions of times.
    """
    spelled = "".join(cards)
    for card in leaving_out:
        spelled = spelled.replace(card, "")
    ranks = _ranks("".join(sorted(spelled[::2])))
    return ranks, not ranks or spelled.count(spelled[1]) == len(ranks)


@cache
def _ranks(letters: str) -> tuple[int, ...]:
    return tuple(sorted(_RANK_OF[letter] for letter in letters))


# Each straight by its top card. In the lowest, 5-4-3-2-A, the ace counts as one.
_STRAIGHTS = {top: frozenset(range(top - 4, top + 1)) for top in range(ACE, 5, -1)}
_STRAIGHTS[5] = frozenset({5, 4, 3, 2, ACE})


def best_straight(ranks: Collection[int]) -> int | None:
    """Give the top card of the highest straight that has room for all these ranks, if any has."""
    distinct = set(ranks)
    if len(distinct) < len(ranks):
        return None
    return next((top for top, straight in _STRAIGHTS.items() if distinct <= straight), None)
