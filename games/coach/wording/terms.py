"""Numbers, ranks, wild cards and rows of a pay table, as values for the coach's sentences.

No sentence has to agree with one of these in gender or case. Where it would, the sentence or the
phrase is a message of its own.
"""

import re
from collections.abc import Callable, Collection, Iterable

from django.utils.text import get_text_list
from django.utils.translation import (
    get_language,
    gettext,
    gettext_lazy,
    ngettext,
    pgettext,
    pgettext_lazy,
)

from games.engine.cards import RANKS
from games.engine.draw_poker import Machine
from games.engine.rules import LabelledCode
from games.odds.strategy.held_cards import WildCard, wild_card_of
from games.odds.strategy.plays import row_code
from games.translation import translated

_COUNTS = {
    # Translators: Counts before a plural noun, as in "two jokers" or "four cards".
    2: pgettext_lazy("count", "two"),
    3: pgettext_lazy("count", "three"),
    4: pgettext_lazy("count", "four"),
    5: pgettext_lazy("count", "five"),
    6: pgettext_lazy("count", "six"),
    7: pgettext_lazy("count", "seven"),
}
_OF_A_KIND = {
    3: pgettext_lazy("play", "three of a kind"),
    4: pgettext_lazy("play", "four of a kind"),
    5: pgettext_lazy("play", "five of a kind"),
}
_RANKS = [
    # Translators: Ranks of cards, with no article. The plural is in the nominative.
    (pgettext_lazy("rank", "two"), gettext_lazy("twos")),
    (pgettext_lazy("rank", "three"), gettext_lazy("threes")),
    (pgettext_lazy("rank", "four"), gettext_lazy("fours")),
    (pgettext_lazy("rank", "five"), gettext_lazy("fives")),
    (pgettext_lazy("rank", "six"), gettext_lazy("sixes")),
    (pgettext_lazy("rank", "seven"), gettext_lazy("sevens")),
    (pgettext_lazy("rank", "eight"), gettext_lazy("eights")),
    (pgettext_lazy("rank", "nine"), gettext_lazy("nines")),
    (pgettext_lazy("rank", "ten"), gettext_lazy("tens")),
    (pgettext_lazy("rank", "jack"), gettext_lazy("jacks")),
    (pgettext_lazy("rank", "queen"), gettext_lazy("queens")),
    (pgettext_lazy("rank", "king"), gettext_lazy("kings")),
    (pgettext_lazy("rank", "ace"), gettext_lazy("aces")),
]
_PAT_HANDS = {
    # Translators: A "play" is what a player holds. It stands alone, or is put into sentences such
    # as "holding %(played)s instead of %(best)s", so it must not change with its place: leave the
    # article out if that would.
    "a-royal-flush": pgettext_lazy("play", "a royal flush"),
    "a-natural-royal-flush": pgettext_lazy("play", "a natural royal flush"),
    "a-royal-flush-with-no-joker": pgettext_lazy("play", "a royal flush with no joker"),
    "a-wild-royal-flush": pgettext_lazy("play", "a wild royal flush"),
    "a-royal-flush-with-a-joker": pgettext_lazy("play", "a royal flush with a joker"),
    "five-of-a-kind": pgettext_lazy("play", "five of a kind"),
    "five-aces": pgettext_lazy("play", "five aces"),
    "five-low": pgettext_lazy("play", "five of a kind (3–5)"),
    "four-deuces-with-ace": pgettext_lazy("play", "four deuces with an ace"),
    "four-aces-with-24": pgettext_lazy("play", "four aces with 2–4"),
    "four-24-with-a4": pgettext_lazy("play", "four 2–4 with A–4"),
    "a-straight-flush": pgettext_lazy("play", "a straight flush"),
    "a-full-house": pgettext_lazy("play", "a full house"),
    "a-flush": pgettext_lazy("play", "a flush"),
    "a-straight": pgettext_lazy("play", "a straight"),
}
# Rows that take fewer hands on one machine than their codes say.
_PAT_HANDS_OF_ONE_GAME = {
    ("bonus-deuces", "five-of-a-kind"): pgettext_lazy("play", "five of a kind (6–K)"),
}


def number(count: int) -> str:
    """Spell a small count. One stays a digit, as its word depends on the noun."""
    return str(_COUNTS.get(count, count))


def of_a_kind(count: int) -> str:
    return str(_OF_A_KIND.get(count, ""))


def either(names: Iterable[str]) -> str:
    return str(get_text_list([*names], gettext("or")))


def either_rank(ranks: Collection[int], spell: Callable[[int], str]) -> str:
    if 8 in [*ranks][-1:]:
        # Translators: As in "sevens or eights" and "7 or 8". Spanish has "u" here.
        return str(get_text_list([*map(spell, ranks)], pgettext("before an eight", "or")))
    return either(map(spell, ranks))


def neither_rank(ranks: Iterable[int]) -> str:
    # Translators: As in "no ace or king".
    return str(get_text_list([*map(rank_name, ranks)], pgettext("after a negative", "or")))


def rank_letter(rank: int) -> str:
    return RANKS[rank - 2].replace("T", "10")


def rank_name(rank: int) -> str:
    return str(_RANKS[rank - 2][0])


def rank_plural(rank: int) -> str:
    return str(_RANKS[rank - 2][1])


def row_name(row: LabelledCode) -> str:
    """Give a row's label for use within a sentence. Only English loses its capitals: "five 6–K"."""
    label = translated(row.label)
    if (get_language() or "en").partition("-")[0] != "en":
        return label
    return re.sub(r"\w{2,}", lambda word: word[0].lower(), label)


def pat_hand(machine: Machine, row: str) -> str:
    """Name a row within a sentence: "a full house". A new machine's own rows go by their labels."""
    code = row_code(machine, row)
    usual = _PAT_HANDS.get(code, row_name(machine.categories(row)))
    return str(_PAT_HANDS_OF_ONE_GAME.get((machine.slug, code), usual))


def wild_cards(machine: Machine, count: int) -> str:
    """Say "one deuce" or "two jokers"."""
    words = {
        # Translators: In the nominative. The count is a word, such as "two".
        WildCard.JOKER: ngettext("one joker", "%(count)s jokers", count),
        WildCard.DEUCE: ngettext("one deuce", "%(count)s deuces", count),
        WildCard.OTHER: ngettext("one wild card", "%(count)s wild cards", count),
    }
    return words[wild_card_of(machine)] % {"count": number(count)}


def the_wild_cards(machine: Machine, count: int) -> str:
    """Say "the deuce" or "the two jokers"."""
    words = {
        # Translators: In the nominative. The count is a word, such as "two".
        WildCard.JOKER: ngettext("the joker", "the %(count)s jokers", count),
        WildCard.DEUCE: ngettext("the deuce", "the %(count)s deuces", count),
        WildCard.OTHER: ngettext("the wild card", "the %(count)s wild cards", count),
    }
    return words[wild_card_of(machine)] % {"count": number(count)}
