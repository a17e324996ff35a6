"""Players' names for plays, for kinds of mistake, and for the drills on them."""

from collections.abc import Sequence
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext, ngettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.coach.wording import terms
from games.engine import Rules
from games.engine.draw_poker import Machine
from games.odds.strategy.plays import Kind, Play
from games.odds.strategy.strategist import Penalty, PenaltyCard

_PLAYS = {
    # Translators: A "play" is what a player holds. It stands alone, or is put into sentences such
    # as "holding %(played)s instead of %(best)s", so it must not change with its place: leave the
    # article out if that would.
    Kind.DRAW_FIVE: pgettext_lazy("play", "drawing five new cards"),
    Kind.DISCARD_A_WILD_CARD: _("throwing away a wild card"),
    Kind.ALL_FIVE: pgettext_lazy("play", "all five cards"),
    Kind.PAIR: pgettext_lazy("play", "a pair"),
    Kind.HIGH_PAIR: pgettext_lazy("play", "a high pair"),
    Kind.LOW_PAIR: pgettext_lazy("play", "a low pair"),
    Kind.TWO_PAIRS: pgettext_lazy("play", "two pairs"),
    # Translators: A play, as are the next: cards towards that hand. The count is a word from "two"
    # to "four".
    Kind.TO_A_ROYAL_FLUSH: _("%(count)s to a royal flush"),
    Kind.TO_A_STRAIGHT_FLUSH: _("%(count)s to a straight flush"),
    Kind.TO_A_FLUSH: _("%(count)s to a flush"),
    Kind.TO_A_STRAIGHT: _("%(count)s to a straight"),
    Kind.OPEN_STRAIGHT: pgettext_lazy("play", "four to an open straight"),
    Kind.INSIDE_STRAIGHT: pgettext_lazy("play", "four to an inside straight"),
    # Translators: A play. The count is "two" or "three".
    Kind.HIGH_CARDS: _("%(count)s high cards"),
    Kind.UNMATCHED: pgettext_lazy("play", "unmatched cards"),
    Kind.CARD: pgettext_lazy("play", "one card"),
    Kind.HIGH_CARD: pgettext_lazy("play", "one high card"),
    Kind.LOW_CARD: pgettext_lazy("play", "one low card"),
    # Translators: A play, as are the next. The value is "one joker", "two deuces" or the like.
    Kind.WILD_ALONE: _("%(wild_cards)s alone"),
    Kind.WILD_AND_CARD: _("%(wild_cards)s and one card"),
    Kind.WILD_AND_HIGH_CARD: _("%(wild_cards)s and one high card"),
    Kind.WILD_AND_LOW_CARD: _("%(wild_cards)s and one low card"),
    # Translators: Names a decision in Caribbean Stud, as the next ones do.
    Kind.BET_PAIR: _("betting with a pair or better"),
    Kind.BET_ACE_KING: _("betting with ace-king"),
    Kind.BET_LESS: _("betting with less than ace-king"),
    Kind.FOLD_PAIR: _("folding a pair or better"),
    Kind.FOLD_ACE_KING: _("folding ace-king"),
    Kind.FOLD_LESS: _("folding less than ace-king"),
}
_MISTAKES = {
    # Translators: Names a kind of mistake. The value is a play, such as "a low pair".
    Kind.DRAW_FIVE: _("drawing five new cards instead of %(best)s"),
    Kind.DISCARD_A_WILD_CARD: _("throwing away a wild card"),
    Kind.BET_PAIR: _("betting with a pair or better"),
    Kind.BET_ACE_KING: _("betting with ace-king against the wrong up card"),
    Kind.BET_LESS: _("betting with less than ace-king"),
    Kind.FOLD_PAIR: _("folding a pair or better"),
    Kind.FOLD_ACE_KING: _("folding ace-king against the wrong up card"),
    Kind.FOLD_LESS: _("folding less than ace-king"),
}
# A drill of Stud is named for its hands, as some of them are to bet and some to fold.
_STUD_DRILLS = {
    **dict.fromkeys([Kind.BET_PAIR, Kind.FOLD_PAIR], _("A pair, or no pair: bet or fold?")),
    **dict.fromkeys([Kind.BET_ACE_KING, Kind.FOLD_ACE_KING], _("Ace-king: bet or fold?")),
    **dict.fromkeys([Kind.BET_LESS, Kind.FOLD_LESS], _("Ace-king, or less: bet or fold?")),
}
_FLUSH_PENALTIES = {
    # Translators: The card is written like K♣, and has no gender.
    "c": _("Throwing away the %(card)s leaves one fewer club for a flush."),
    "d": _("Throwing away the %(card)s leaves one fewer diamond for a flush."),
    "h": _("Throwing away the %(card)s leaves one fewer heart for a flush."),
    "s": _("Throwing away the %(card)s leaves one fewer spade for a flush."),
}
_RANK_PENALTIES = {
    # Translators: The card is written like K♣. The other value is "one fewer king" or the like.
    Penalty.STRAIGHT: _("Throwing away the %(card)s leaves %(one_fewer)s for a straight."),
    Penalty.HIGH_PAIR: _("Throwing away the %(card)s leaves %(one_fewer)s for a high pair."),
}
_ONE_FEWER = [
    # Translators: As in "Throwing away the K♣ leaves one fewer king for a straight."
    _("one fewer two"),
    _("one fewer three"),
    _("one fewer four"),
    _("one fewer five"),
    _("one fewer six"),
    _("one fewer seven"),
    _("one fewer eight"),
    _("one fewer nine"),
    _("one fewer ten"),
    _("one fewer jack"),
    _("one fewer queen"),
    _("one fewer king"),
    _("one fewer ace"),
]


def name_play(rules: Rules[Any, Any], play: Play) -> str:
    if not isinstance(rules, Machine):
        return str(_PLAYS[play.kind])
    if play.kind is Kind.PAT:
        return terms.pat_hand(rules, play.row)
    values = {"count": terms.number(play.size), "wild_cards": terms.wild_cards(rules, play.size)}
    name = terms.of_a_kind(play.size) if play.kind is Kind.OF_A_KIND else _PLAYS[play.kind] % values
    if not play.kickers:
        return name
    # Translators: The value is a play, such as "a low pair". A kicker is a card held beside it.
    kicked = ngettext("%(play)s with a kicker", "%(play)s with kickers", play.kickers)
    return kicked % {"play": name}


def name_mistake(rules: Rules[Any, Any], played: Play, best: Play) -> str:
    if played == best:
        # Translators: Names a kind of mistake. The value is a play, such as "a low pair".
        words = gettext("picking the wrong cards for %(best)s")
    else:
        # Translators: Names a kind of mistake. Both values are plays, such as "a low pair".
        words = str(_MISTAKES.get(played.kind, gettext("holding %(played)s instead of %(best)s")))
    return words % {"played": name_play(rules, played), "best": name_play(rules, best)}


def name_drill(rules: Rules[Any, Any], plays: Sequence[Play]) -> str:
    """Title a drill on one play or two. They are in alphabetical order, to give no answer away."""
    if plays[0].kind in _STUD_DRILLS:
        return str(_STUD_DRILLS[plays[0].kind])
    first, *others = sorted(name_play(rules, play) for play in {*plays})
    if others:
        # Translators: The title of a drill on choosing between two plays.
        first = gettext("%(play)s, or %(other)s") % {"play": first, "other": others[0]}
    return str(capfirst(first))


def explain_penalty(found: PenaltyCard) -> str:
    card, penalty = found
    words = _FLUSH_PENALTIES[card.suit] if penalty is Penalty.FLUSH else _RANK_PENALTIES[penalty]
    return words % {"card": card.symbol, "one_fewer": _ONE_FEWER[card.rank - 2]}
