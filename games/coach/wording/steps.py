"""The words of a strategy card: its sections, its steps, and the notes on how to read them."""

from collections.abc import Sequence
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from games.coach.wording import terms
from games.engine import Rules
from games.engine.cards import ACE, KING
from games.engine.caribbean_stud import Action
from games.engine.draw_poker import Machine
from games.odds.strategy.clauses import Clause, Says, clauses_of
from games.odds.strategy.held_cards import WildCard, wild_card_of
from games.odds.strategy.steps import Draw, Step
from games.odds.strategy.strategist import ANY_ACE_KING, CardStep, Note, StrategyCard, UpCard

_CLAUSES = {
    Says.DRAW_FIVE: _("nothing: draw five new cards"),
    Says.JUST_WILD_CARDS: _("just %(the_wild_cards)s"),
    Says.PAT: _("%(hand)s: hold all five"),
    Says.PAT_OR_BETTER: _("%(hand)s or better: hold all five"),
    Says.PAT_OR_BETTER_BUT_FOURS: _("%(hand)s or better, but not four of a kind: hold all five"),
    Says.TWO_PAIRS: _("two pairs"),
    Says.TWO_PAIRS_UP_TO: _("two pairs, neither above %(matched)s"),
    Says.PAIR: _("a pair"),
    Says.PAIR_OF: _("a pair: %(matched)s"),
    Says.HIGH_PAIR: _("high pair: %(matched)s"),
    Says.LOW_PAIR: _("low pair: %(matched)s"),
    Says.OF_A_KIND: _("%(count)s of a kind"),
    Says.OF_A_KIND_OF: _("%(count)s of a kind: %(matched)s"),
    Says.OR_MORE_OF_A_KIND: _("%(count)s or more of a kind"),
    Says.OR_MORE_OF_A_KIND_OF: _("%(count)s or more of a kind: %(matched)s"),
    Says.THREE_AND_A_KICKER: _("three of a kind: %(each_matched)s, with one kicker (%(ranks)s)"),
    Says.ANY_CARD: _("any one card"),
    Says.HIGH_CARD: _("one high card"),
    Says.CARD_OF: _("one %(ranks)s"),
    Says.CARD_BETWEEN: _("one card from %(lowest)s to %(highest)s"),
    Says.HIGH_CARDS: _("%(count)s high cards, in any suits"),
    Says.IN_ANY_SUITS: _("%(rank_sets)s, in any suits"),
    Says.TO_A_ROYAL_FLUSH: _("%(count)s to a royal flush"),
    Says.TO_A_ROYAL_WITHOUT: _("%(count)s to a royal flush, no %(banned)s"),
    Says.TO_A_ROYAL_EXCEPT: _("%(count)s to a royal flush, but not %(rank_sets)s"),
    Says.TO_A_ROYAL_OF: _("%(count)s to a royal flush: %(rank_sets)s"),
    Says.TO_A_STRAIGHT_FLUSH: _("%(count)s to a straight flush"),
    Says.TO_A_FLUSH: _("%(count)s to a flush"),
    Says.TO_A_STRAIGHT: _("%(count)s to a straight"),
    Says.NO_GAP: _("no gap"),
    Says.MOST_GAPS: ngettext_lazy("at most %(count)s gap", "at most %(count)s gaps", "number"),
    Says.NO_ACE: _("no ace"),
    Says.NO_LOW_ACE: _("no low ace"),
    Says.ALL_BETWEEN: _("all from %(lowest)s to %(highest)s"),
    Says.NOTHING_BELOW: _("nothing below %(ranks)s"),
    Says.NOTHING_ABOVE: _("nothing above %(ranks)s"),
    Says.OPEN_ENDED: _("open at both ends"),
    Says.ALL_HIGH: ngettext_lazy("with %(count)s high card", "with %(count)s high cards", "number"),
    Says.SOME_HIGH: ngettext_lazy(
        "with at least %(count)s high card", "with at least %(count)s high cards", "number"
    ),
}
_WITH_NO_WILD_CARDS = {
    WildCard.JOKER: _("With no jokers"),
    WildCard.DEUCE: _("With no deuces"),
    WildCard.OTHER: _("With no wild cards"),
}
_STUD_BETS = {
    UpCard.MATCHES: _(
        "%(hand)s, if the dealer’s up card matches one of your other three cards: bet"
    ),
    UpCard.ACE_OR_KING: _("%(hand)s, if the dealer’s up card is an ace or a king: bet"),
    UpCard.BELOW_THE_FOURTH: _(
        "%(hand)s, if the dealer’s up card is lower than your fourth-highest card: bet"
    ),
    UpCard.ANY: _("%(hand)s, whatever the up card: bet"),
}
_NOTES = {
    Note.HOW_TO_HOLD: _(
        "Go down the list, and stop at the first step that your hand has. Hold just the cards "
        "that it names. If it fits in two ways, keep the higher cards: compare from the top card "
        "down, with any ace as the highest."
    ),
    Note.HOW_TO_HOLD_OR_LOWEST: _(
        "Go down the list, and stop at the first step that your hand has. Hold just the cards "
        "that it names. If it fits in two ways, keep the higher cards, unless it says to take the "
        "lowest: compare from the top card down, with any ace as the highest."
    ),
    Note.MOST_OPEN: _(
        "“Take the most open” comes before the higher cards. It is the draw that can make the most "
        "straights: 5-7 before 7-10, and 4-6 before A-4."
    ),
    Note.WILD_CARDS: _(
        "Use the list for the number of %(wild_cards)s that you were dealt, and always hold them. "
        "They count towards “four to a flush” or “three of a kind”, but not as ranks or high "
        "cards, and they fill no gap: count gaps as if they were not there."
    ),
    Note.WILD_CARDS_OR_ROYAL: _(
        "Use the list for the number of %(wild_cards)s that you were dealt, and hold them unless "
        "the step says to throw one away. Those that you hold count towards “four to a flush” or "
        "“three of a kind”, but not as ranks or high cards, and they fill no gap: count gaps as if "
        "they were not there."
    ),
    Note.HIGH_CARDS: _("A high card is %(high_ranks)s."),
    Note.DRAWS: _(
        "“To a straight” is different ranks within a run of five, such as 5-6-8-9. “To a flush” is "
        "cards of one suit. “To a straight flush” is both at once, and that includes “to a royal "
        "flush”, which is one suit and from 10 to A."
    ),
    Note.GAPS: _(
        "A gap is a rank that is missing between the lowest card and the highest: 5-6-8 has one, "
        "and 5-7-9 two. With cards from 2 to 5 the ace is low: it counts as 1 for gaps, and for "
        "the ranks that a step allows."
    ),
    Note.OPEN_ENDED: _("“Open at both ends” is four ranks in a row, with no ace."),
    Note.OR_BETTER: _("“Or better” goes by this order, from the best: %(rows)s."),
    Note.SUITS: _(
        "Between two cards of one rank, choose so that your hold is of one suit if you can, and "
        "then so that it is the suit in which you were dealt the higher cards."
    ),
    Note.HOW_TO_BET: _(
        "Go down the list, and do what the first step that fits says. Suits never matter."
    ),
    Note.ACE_KING_OR_BETTER: _(
        "“A-K-J or better” is an ace, a king and a next card of at least a jack. Hands are "
        "compared from the highest card down."
    ),
}


def section_heading(rules: Rules[Any, Any], wild: int) -> str:
    """Head the steps for this many wild cards. A game that has none has no headings."""
    if not isinstance(rules, Machine) or not rules.wild_cards:
        return ""
    if not wild:
        return str(_WITH_NO_WILD_CARDS[wild_card_of(rules)])
    return gettext("With %(wild_cards)s") % {"wild_cards": terms.wild_cards(rules, wild)}


def describe_step(rules: Rules[Any, Any], step: CardStep) -> str:
    if isinstance(rules, Machine):
        return _machine_step(rules, Step.read(step.rule))
    return _stud_step(step)


def quote_step(rules: Rules[Any, Any], step: CardStep) -> str:
    """Describe a step away from its card, with the heading of its section."""
    values = {"section": section_heading(rules, step.wild), "step": describe_step(rules, step)}
    return gettext("%(section)s: %(step)s") % values if values["section"] else values["step"]


def describe_notes(rules: Rules[Any, Any], card: StrategyCard) -> list[str]:
    values = {"rows": "; ".join(terms.row_name(row) for row in rules.paid_rows)}
    if isinstance(rules, Machine):
        values["wild_cards"] = gettext("wild cards") if rules.wild_rank else gettext("jokers")
        values["high_ranks"] = terms.either(map(terms.rank_letter, rules.high_ranks))
    return [_NOTES[note] % values for note in card.notes]


def _machine_step(machine: Machine, step: Step) -> str:
    shared = {
        "the_wild_cards": terms.the_wild_cards(machine, step.wild),
        "hand": terms.pat_hand(machine, step.rows[-1]) if step.rows else "",
    }
    clauses = (_CLAUSES[each.says] % (shared | _values(each)) for each in clauses_of(machine, step))
    words = gettext(", ").join(clauses)
    if step.takes_the_lower:
        words = gettext("%(step)s (take the lowest)") % {"step": words}
    if step.takes_the_most_open:
        words = gettext("%(step)s (take the most open)") % {"step": words}
    if step.draw is Draw.NATURAL_ROYAL:
        without = gettext("%(step)s (not counting %(the_wild_cards)s: throw it away)")
        words = without % (shared | {"step": words})
    if step.is_wild_cards_and_one:
        words = gettext("%(the_wild_cards)s and %(card)s") % (shared | {"card": words})
    return str(capfirst(words))


def _values(clause: Clause) -> dict[str, Any]:
    letters = [*map(terms.rank_letter, clause.ranks)] or [""]
    highest_first = sorted((ranks[::-1] for ranks in clause.rank_sets), reverse=True)
    return {
        "number": clause.number,
        "count": terms.number(clause.number),
        "ranks": terms.either(letters),
        "lowest": letters[0],
        "highest": letters[-1],
        "matched": _matched(clause.matched_ranks),
        "each_matched": terms.either(map(terms.rank_plural, clause.matched_ranks)),
        "banned": terms.either(map(terms.rank_name, clause.banned_ranks)),
        "rank_sets": terms.either(map(_run_of, highest_first)),
    }


def _matched(ranks: Sequence[int]) -> str:
    names = [*map(terms.rank_plural, ranks)]
    if len(names) < 3:
        return terms.either(names)
    return gettext("%(lowest)s to %(highest)s") % {"lowest": names[0], "highest": names[-1]}


def _run_of(ranks: Sequence[int]) -> str:
    return "-".join(map(terms.rank_letter, ranks))


def _stud_step(step: CardStep) -> str:
    if not step.rule:
        is_a_bet = step.example_decision == Action.BET
        return gettext("A pair or better: bet") if is_a_bet else gettext("Anything else: fold")
    if (least := tuple(step.rule["least"])) == ANY_ACE_KING:
        hand = gettext("Any A-K")
    else:
        hand = gettext("%(ranks)s or better") % {"ranks": _run_of((ACE, KING, *least))}
    return _STUD_BETS[step.rule["up_card"]] % {"hand": hand}
