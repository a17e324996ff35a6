"""The words of a strategy card: its sections, its steps, and the notes on how to read them."""

from collections.abc import Sequence
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext, ngettext, ngettext_lazy, pgettext, pgettext_lazy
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

_CLAUSES: dict[Says, Any] = {
    # Translators: A step of a strategy card names what to hold. The site gives it its capital. Keep
    # steps short, as a card must fit on one sheet.
    Says.DRAW_FIVE: _("nothing: draw five new cards"),
    # Translators: The value is "the joker", "the two deuces" or the like.
    Says.JUST_WILD_CARDS: _("just %(the_wild_cards)s"),
    # Translators: The hand is a play, such as "a full house".
    Says.PAT: _("%(hand)s: hold all five"),
    Says.PAT_OR_BETTER: _("%(hand)s or better: hold all five"),
    Says.PAT_OR_BETTER_BUT_FOURS: _("%(hand)s or better, but not four of a kind: hold all five"),
    Says.TWO_PAIRS: pgettext_lazy("play", "two pairs"),
    # Translators: Here and in the next steps, the value is "kings", "kings or aces" or "twos to
    # tens".
    Says.TWO_PAIRS_UP_TO: _("two pairs, neither above %(matched)s"),
    Says.PAIR: pgettext_lazy("play", "a pair"),
    Says.PAIR_OF: _("a pair: %(matched)s"),
    Says.HIGH_PAIR: _("high pair: %(matched)s"),
    Says.LOW_PAIR: _("low pair: %(matched)s"),
    Says.OF_A_KIND: "%(of_a_kind)s",
    # Translators: As in "three of a kind: twos to fours".
    Says.OF_A_KIND_OF: _("%(of_a_kind)s: %(matched)s"),
    # Translators: The count is a word, such as "three".
    Says.OR_MORE_OF_A_KIND: _("%(count)s or more of a kind"),
    Says.OR_MORE_OF_A_KIND_OF: _("%(count)s or more of a kind: %(matched)s"),
    # Translators: As in "three of a kind: aces, with one kicker (2, 3 or 4)".
    Says.THREE_AND_A_KICKER: _("three of a kind: %(each_matched)s, with one kicker (%(ranks)s)"),
    Says.ANY_CARD: _("any one card"),
    Says.HIGH_CARD: pgettext_lazy("play", "one high card"),
    # Translators: Hold one card. The value is its rank as on the card: "10" or "J or Q".
    Says.CARD_OF: _("one %(ranks)s"),
    # Translators: Ranks as on the cards: "from 5 to J".
    Says.CARD_BETWEEN: _("one card from %(lowest)s to %(highest)s"),
    Says.HIGH_CARDS: _("%(count)s high cards, in any suits"),
    # Translators: As in "K-Q or K-J, in any suits".
    Says.IN_ANY_SUITS: _("%(rank_sets)s, in any suits"),
    Says.TO_A_ROYAL_FLUSH: _("%(count)s to a royal flush"),
    # Translators: As in "three to a royal flush, no ace or ten".
    Says.TO_A_ROYAL_WITHOUT: _("%(count)s to a royal flush, no %(banned)s"),
    # Translators: As in "two to a royal flush, but not A-10 or K-10".
    Says.TO_A_ROYAL_EXCEPT: _("%(count)s to a royal flush, but not %(rank_sets)s"),
    Says.TO_A_ROYAL_OF: _("%(count)s to a royal flush: %(rank_sets)s"),
    Says.TO_A_STRAIGHT_FLUSH: _("%(count)s to a straight flush"),
    Says.TO_A_FLUSH: _("%(count)s to a flush"),
    Says.TO_A_STRAIGHT: _("%(count)s to a straight"),
    # Translators: A condition, as are the next. They follow a draw, after commas: "three to a
    # straight flush, no gap, no ace".
    Says.NO_GAP: _("no gap"),
    Says.MOST_GAPS: ngettext_lazy("at most one gap", "at most %(count)s gaps", "number"),
    Says.NO_ACE: _("no ace"),
    Says.NO_LOW_ACE: _("no low ace"),
    # Translators: All the cards held. Here and in the next two, ranks are as on the cards: 5, J.
    Says.ALL_BETWEEN: _("all from %(lowest)s to %(highest)s"),
    Says.NOTHING_BELOW: _("nothing below %(ranks)s"),
    Says.NOTHING_ABOVE: _("nothing above %(ranks)s"),
    # Translators: Follows "four to a straight", after a comma.
    Says.OPEN_ENDED: _("open at both ends"),
    Says.ALL_HIGH: ngettext_lazy("with one high card", "with %(count)s high cards", "number"),
    Says.SOME_HIGH: ngettext_lazy(
        "with at least one high card", "with at least %(count)s high cards", "number"
    ),
}
_WITH_NO_WILD_CARDS = {
    WildCard.JOKER: _("With no jokers"),
    WildCard.DEUCE: _("With no deuces"),
    WildCard.OTHER: _("With no wild cards"),
}
_WITHOUT_THE_WILD_CARD = {
    # Translators: The step is a draw to a royal flush, for which the joker is given up.
    WildCard.JOKER: _("%(step)s (not counting the joker: throw it away)"),
    WildCard.DEUCE: _("%(step)s (not counting the deuce: throw it away)"),
    WildCard.OTHER: _("%(step)s (not counting the wild card: throw it away)"),
}
_STUD_BETS = {
    # Translators: The hand is "Any A-K", or like "A-K-J or better".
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
    # Translators: Here and in the other notes, quote the steps in the words that you gave them.
    Note.MOST_OPEN: _(
        "“Take the most open” comes before the higher cards. It is the draw that can make the most "
        "straights: 5-7 before 7-10, and 4-6 before A-4."
    ),
    # Translators: "They" are the jokers or other wild cards of the sentence before.
    Note.WILD_CARDS: _(
        "They count towards “four to a flush” or “three of a kind”, but not as ranks or high "
        "cards, and they fill no gap: count gaps as if they were not there."
    ),
    Note.WILD_CARDS_OR_ROYAL: _(
        "Those that you hold count towards “four to a flush” or “three of a kind”, but not as "
        "ranks or high cards, and they fill no gap: count gaps as if they were not there."
    ),
    # Translators: The value is like "J, Q, K or A".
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
_WHICH_LIST = {  # the sentence before a note on wild cards, by whether they are all jokers
    (Note.WILD_CARDS, True): _(
        "Use the list for the number of jokers that you were dealt, and always hold them."
    ),
    (Note.WILD_CARDS, False): _(
        "Use the list for the number of wild cards that you were dealt, and always hold them."
    ),
    (Note.WILD_CARDS_OR_ROYAL, True): _(
        "Use the list for the number of jokers that you were dealt, and hold them unless the step "
        "says to throw one away."
    ),
    (Note.WILD_CARDS_OR_ROYAL, False): _(
        "Use the list for the number of wild cards that you were dealt, and hold them unless the "
        "step says to throw one away."
    ),
}


def section_heading(rules: Rules[Any, Any], wild: int) -> str:
    """Head the steps for this many wild cards. A game that has none has no headings."""
    if not isinstance(rules, Machine) or not rules.wild_cards:
        return ""
    if not wild:
        return str(_WITH_NO_WILD_CARDS[wild_card_of(rules)])
    words = {
        # Translators: Heads a part of a strategy card. The count is a word, such as "two".
        WildCard.JOKER: ngettext("With one joker", "With %(count)s jokers", wild),
        WildCard.DEUCE: ngettext("With one deuce", "With %(count)s deuces", wild),
        WildCard.OTHER: ngettext("With one wild card", "With %(count)s wild cards", wild),
    }
    return words[wild_card_of(rules)] % {"count": terms.number(wild)}


def describe_step(rules: Rules[Any, Any], step: CardStep) -> str:
    if isinstance(rules, Machine):
        return _machine_step(rules, Step.read(step.rule))
    return _stud_step(step)


def quote_step(rules: Rules[Any, Any], step: CardStep) -> str:
    """Describe a step away from its card, with the heading of its section."""
    values = {"section": section_heading(rules, step.wild), "step": describe_step(rules, step)}
    # Translators: As in "With one joker: Four to a royal flush".
    return gettext("%(section)s: %(step)s") % values if values["section"] else values["step"]


def describe_notes(rules: Rules[Any, Any], card: StrategyCard) -> list[str]:
    values = {"rows": "; ".join(terms.row_name(row) for row in rules.paid_rows)}
    values["high_ranks"] = terms.either(map(terms.rank_letter, rules.high_ranks))
    are_jokers = isinstance(rules, Machine) and not rules.wild_rank
    return [
        f"{_WHICH_LIST.get((note, are_jokers), '')} {_NOTES[note] % values}".lstrip()
        for note in card.notes
    ]


def _machine_step(machine: Machine, step: Step) -> str:
    shared = {
        "the_wild_cards": terms.the_wild_cards(machine, step.wild),
        "hand": terms.pat_hand(machine, step.rows[-1]) if step.rows else "",
    }
    clauses = (_CLAUSES[each.says] % (shared | _values(each)) for each in clauses_of(machine, step))
    words = ", ".join(clauses)
    if step.takes_the_lower:
        # Translators: Of several ways to hold this, take the one with the lowest cards.
        words = gettext("%(step)s (take the lowest)") % {"step": words}
    if step.takes_the_most_open:
        # Translators: Of several such draws, take the one that can make the most straights.
        words = gettext("%(step)s (take the most open)") % {"step": words}
    if step.draw is Draw.NATURAL_ROYAL:
        words = _WITHOUT_THE_WILD_CARD[wild_card_of(machine)] % {"step": words}
    if step.is_wild_cards_and_one:
        # Translators: As in "the two jokers and one card from 5 to J".
        words = gettext("%(the_wild_cards)s and %(card)s") % (shared | {"card": words})
    return str(capfirst(words))


def _values(clause: Clause) -> dict[str, Any]:
    letters = [*map(terms.rank_letter, clause.ranks)] or [""]
    highest_first = sorted((ranks[::-1] for ranks in clause.rank_sets), reverse=True)
    return {
        "number": clause.number,
        "count": terms.number(clause.number),
        "of_a_kind": terms.of_a_kind(clause.number),
        "ranks": terms.either_rank(clause.ranks, terms.rank_letter),
        "lowest": letters[0],
        "highest": letters[-1],
        "matched": _matched(clause.matched_ranks),
        "each_matched": terms.either_rank(clause.matched_ranks, terms.rank_plural),
        "banned": terms.neither_rank(clause.banned_ranks),
        "rank_sets": terms.either(map(_run_of, highest_first)),
    }


def _matched(ranks: Sequence[int]) -> str:
    if len(ranks) < 3:
        return terms.either_rank(ranks, terms.rank_plural)
    ends = {"lowest": terms.rank_plural(ranks[0]), "highest": terms.rank_plural(ranks[-1])}
    # Translators: As in "twos to tens".
    return pgettext("ranks", "%(lowest)s to %(highest)s") % ends


def _run_of(ranks: Sequence[int]) -> str:
    return "-".join(map(terms.rank_letter, ranks))


def _stud_step(step: CardStep) -> str:
    if not step.rule:
        is_a_bet = step.example_decision == Action.BET
        return gettext("A pair or better: bet") if is_a_bet else gettext("Anything else: fold")
    if (least := tuple(step.rule["least"])) == ANY_ACE_KING:
        hand = gettext("Any A-K")
    else:
        # Translators: As in "A-K-J or better".
        hand = gettext("%(ranks)s or better") % {"ranks": _run_of((ACE, KING, *least))}
    return _STUD_BETS[step.rule["up_card"]] % {"hand": hand}
