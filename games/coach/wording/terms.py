"""Numbers, ranks, wild cards and rows of a pay table, as values for the coach's sentences."""

import re
from collections.abc import Iterable

from django.contrib.humanize.templatetags.humanize import apnumber
from django.utils.text import get_text_list
from django.utils.translation import gettext, gettext_lazy, ngettext, pgettext_lazy

from games.engine.cards import RANKS
from games.engine.draw_poker import Machine
from games.engine.rules import LabelledCode
from games.odds.strategy.held_cards import WildCard, wild_card_of
from games.odds.strategy.plays import row_code

_RANKS = [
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
    "a-royal-flush": gettext_lazy("a royal flush"),
    "a-natural-royal-flush": gettext_lazy("a natural royal flush"),
    "a-royal-flush-with-no-joker": gettext_lazy("a royal flush with no joker"),
    "a-wild-royal-flush": gettext_lazy("a wild royal flush"),
    "a-royal-flush-with-a-joker": gettext_lazy("a royal flush with a joker"),
    "five-of-a-kind": gettext_lazy("five of a kind"),
    "five-aces": gettext_lazy("five aces"),
    "five-low": gettext_lazy("five of a kind (3–5)"),
    "four-deuces-with-ace": gettext_lazy("four deuces with an ace"),
    "four-aces-with-24": gettext_lazy("four aces with 2–4"),
    "four-24-with-a4": gettext_lazy("four 2–4 with A–4"),
    "a-straight-flush": gettext_lazy("a straight flush"),
    "a-full-house": gettext_lazy("a full house"),
    "a-flush": gettext_lazy("a flush"),
    "a-straight": gettext_lazy("a straight"),
}
# Rows that take fewer hands on one machine than their codes say.
_PAT_HANDS_OF_ONE_GAME = {
    ("bonus-deuces", "five-of-a-kind"): gettext_lazy("five of a kind (6–K)"),
}


def number(count: int) -> str:
    return str(apnumber(count))


def either(names: Iterable[str]) -> str:
    return str(get_text_list([*names], gettext("or")))


def rank_letter(rank: int) -> str:
    return RANKS[rank - 2].replace("T", "10")


def rank_name(rank: int) -> str:
    return str(_RANKS[rank - 2][0])


def rank_plural(rank: int) -> str:
    return str(_RANKS[rank - 2][1])


def row_name(row: LabelledCode) -> str:
    """Put a row's label in lower case, except for the letters of ranks: "five 6–K"."""
    return re.sub(r"\w{2,}", lambda word: word[0].lower(), str(row.label))


def pat_hand(machine: Machine, row: str) -> str:
    """Name a row within a sentence: "a full house". A new machine's own rows go by their labels."""
    code = row_code(machine, row)
    usual = _PAT_HANDS.get(code, row_name(machine.categories(row)))
    return str(_PAT_HANDS_OF_ONE_GAME.get((machine.slug, code), usual))


def wild_cards(machine: Machine, count: int) -> str:
    """Say "one deuce" or "two jokers"."""
    words = {
        WildCard.JOKER: ngettext("%(count)s joker", "%(count)s jokers", count),
        WildCard.DEUCE: ngettext("%(count)s deuce", "%(count)s deuces", count),
        WildCard.OTHER: ngettext("%(count)s wild card", "%(count)s wild cards", count),
    }
    return words[wild_card_of(machine)] % {"count": number(count)}


def the_wild_cards(machine: Machine, count: int) -> str:
    """Say "the deuce" or "the two jokers"."""
    words = {
        WildCard.JOKER: ngettext("the joker", "the %(count)s jokers", count),
        WildCard.DEUCE: ngettext("the deuce", "the %(count)s deuces", count),
        WildCard.OTHER: ngettext("the wild card", "the %(count)s wild cards", count),
    }
    return words[wild_card_of(machine)] % {"count": number(count)}
