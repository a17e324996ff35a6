"""The words of a machine's strategy card: each step, and the notes on how to read them."""

from collections.abc import Collection, Iterable, Sequence
from itertools import combinations

from games.engine.cards import ACE, KING, RANKS, TEN, name_of_rank
from games.engine.draw_poker import Machine
from games.strategy.held_cards import (
    LOW_ACE,
    NUMBERS,
    high_ranks,
    natural_ranks,
    wild_cards_in_words,
)
from games.strategy.hold_names import name_row
from games.strategy.steps import ANY_GAPS, Draw, Step
from games.wording import plural_of_rank

_STRAIGHTS = (Draw.STRAIGHT, Draw.STRAIGHT_FLUSH)


def section_of(machine: Machine, step: Step) -> str:
    return f"With {wild_cards_in_words(machine, step.wild)}" if machine.wild_cards else ""


def describe(machine: Machine, step: Step) -> str:
    words = _describe(machine, step) + " (take the lowest)" * step.takes_the_lower
    if step.wild and step.draw is Draw.OF_A_KIND and step.count == 1:
        words = f"the {_wild_cards_held(machine, step)} and {words}"
    return words[0].upper() + words[1:]


def _wild_cards_held(machine: Machine, step: Step) -> str:
    return wild_cards_in_words(machine, step.wild).removeprefix("one ")


def _describe(machine: Machine, step: Step) -> str:
    match step.draw:
        case Draw.NOTHING:
            wild = _wild_cards_held(machine, step)
            return f"just the {wild}" if step.wild else "nothing: draw five new cards"
        case Draw.PAT:
            lowest = name_row(machine.categories(step.rows[-1]))
            return f"{lowest}{' or better' * (len(step.rows) > 1)}: hold all five"
        case Draw.TWO_PAIRS:
            limit = f", neither above {plural_of_rank(step.highest)}"
            return "two pairs" + limit * (step.highest < ACE)
        case Draw.OF_A_KIND:
            return _describe_of_a_kind(machine, step)
        case Draw.TEN_TO_ACE if set(step.rank_sets) == {
            *combinations(high_ranks(machine), step.count)
        }:
            return f"{NUMBERS[step.count]} high cards, in any suits"
        case Draw.TEN_TO_ACE:
            return f"{_list_rank_sets(step.rank_sets)}, in any suits"
    name = f"{NUMBERS[step.count + step.wild]} to a {step.draw.replace('_', ' ')}"
    if step.draw is Draw.ROYAL_FLUSH:
        return name + _which_royal_cards(step)
    return ", ".join([name, *_conditions(step)])


def _describe_of_a_kind(machine: Machine, step: Step) -> str:
    every_rank, high = natural_ranks(machine), list(high_ranks(machine))
    ranks = [rank for rank in every_rank if step.lowest <= rank <= step.highest]
    if step.count == 1:
        if ranks in (every_rank, high):
            return "one high card" if ranks == high else "any one card"
        if len(ranks) < 3:
            return f"one {_either(map(_letter, ranks))}"
        return f"one card from {_letter(ranks[0])} to {_letter(ranks[-1])}"
    size = step.count + step.wild
    name = "a pair" if size == 2 else f"{NUMBERS[size]} of a kind"
    if ranks == every_rank:
        return name
    which = (
        _either(map(plural_of_rank, ranks))
        if len(ranks) < 3
        else f"{plural_of_rank(ranks[0])} to {plural_of_rank(ranks[-1])}"
    )
    if size == 2 and ranks in (high, [rank for rank in every_rank if rank not in high]):
        return f"{'high' if ranks == high else 'low'} pair: {which}"
    return f"{name}: {which}"


def _which_royal_cards(step: Step) -> str:
    every_set = list(combinations(range(TEN, ACE + 1), step.count))
    left_out = [ranks for ranks in every_set if ranks not in step.rank_sets]
    if not step.rank_sets or not left_out:
        return ""
    for banned in ([TEN], [ACE], [ACE, TEN], [ACE, KING]):
        if left_out == [ranks for ranks in every_set if set(ranks) & set(banned)]:
            return f", no {_either(map(name_of_rank, banned))}"
    if len(left_out) < len(step.rank_sets):
        return f", but not {_list_rank_sets(left_out)}"
    return f": {_list_rank_sets(step.rank_sets)}"


def _conditions(step: Step) -> list[str]:
    ends, conditions = (step.lowest, step.highest), []
    if step.most_gaps != ANY_GAPS:
        gaps = f"at most {NUMBERS[step.most_gaps]} gap{'s' * (step.most_gaps > 1)}"
        conditions.append(gaps if step.most_gaps else "no gap")
    if ends == (2, KING):
        conditions.append("no ace")
    elif ends == (2, ACE):
        conditions.append("no low ace")
    elif step.lowest > LOW_ACE and step.highest < ACE:
        conditions.append(f"all from {_letter(step.lowest)} to {_letter(step.highest)}")
    elif step.lowest > LOW_ACE:
        conditions.append(f"nothing below {_letter(step.lowest)}")
    elif step.highest < ACE:
        conditions.append(f"nothing above {_letter(step.highest)}")
    if (step.draw, step.count, conditions) == (Draw.STRAIGHT, 4, ["no gap", "no ace"]):
        conditions = ["open at both ends"]
    if high := step.least_high_cards:
        at_least = "at least " * (high < step.count)
        conditions.append(f"with {at_least}{NUMBERS[high]} high card{'s' * (high > 1)}")
    return conditions


def notes(machine: Machine, steps: Sequence[Step], suits_matter: bool) -> list[str]:
    """Explain each word that these steps use in a narrow sense."""
    straights = [step for step in steps if step.draw in _STRAIGHTS]
    words = " ".join(describe(machine, step) for step in steps)
    wild = "jokers" if all(card.is_joker for card in machine.wild_cards) else "wild cards"
    but_the_lowest = ", unless it says to take the lowest" * ("the lowest" in words)
    order = "; ".join(row.label.lower() for row in machine.paid_rows)
    needed = {
        "Go down the list, and stop at the first step that your hand has. Hold just the cards "
        f"that it names. If it fits in two ways, keep the higher cards{but_the_lowest}.": True,
        f"Use the list for the number of {wild} that you were dealt, and always hold them. They "
        "count towards “four to a flush” or “three of a kind”, but not as ranks or high cards, "
        "and they fill no gap: count gaps as if they were not there.": machine.wild_cards,
        f"A high card is {_either(map(_letter, high_ranks(machine)))}.": "high card" in words,
        "“To a straight” is different ranks within a run of five, such as 5-6-8-9. “To a flush” is "
        "cards of one suit. “To a straight flush” is both at once, and that includes “to a royal "
        "flush”, which is one suit and from 10 to A.": True,
        "A gap is a rank that is missing between the lowest card and the highest: 5-6-8 has one, "
        "and 5-7-9 two. With cards from 2 to 5 the ace is low, and counts as 1.": any(
            step.most_gaps != ANY_GAPS or (step.lowest, step.highest) != (LOW_ACE, ACE)
            for step in straights
        ),
        "“Open at both ends” is four ranks in a row, with no ace.": "both ends" in words,
        f"“Or better” goes by this order, from the best: {order}.": "or better" in words,
        "Between two cards of one rank, choose so that your hold is of one suit if you can, and "
        "then so that it is the suit in which you were dealt the higher cards.": suits_matter,
    }
    return [note for note, is_needed in needed.items() if is_needed]


def _letter(rank: int) -> str:
    return RANKS[rank - 2].replace("T", "10")


def _list_rank_sets(rank_sets: Collection[tuple[int, ...]]) -> str:
    highest_first = sorted((ranks[::-1] for ranks in rank_sets), reverse=True)
    return _either("-".join(map(_letter, ranks)) for ranks in highest_first)


def _either(names: Iterable[str]) -> str:
    *first, last = [*names] or [""]
    return f"{', '.join(first)} or {last}" if first else last
