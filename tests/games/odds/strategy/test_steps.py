"""Each kind of step is followed alike from its words, on one deal, and on many deals at once."""

import numpy as np
import pytest

from games.coach.wording.steps import describe_step
from games.engine import GAMES, read_cards
from games.engine.draw_poker import HOLDS
from games.odds.strategy.catalogue import STRATEGISTS
from games.odds.strategy.clauses import notes_for
from games.odds.strategy.deals import Deals
from games.odds.strategy.steps import Draw, Step
from games.odds.strategy.strategist import CardStep, StrategyCard
from games.solver import SOLVERS
from games.solver.distinct_hands import Hands
from games.solver.draw_counts import every_deal
from games.solver.rank_sets import WILD
from tests.games.odds.strategy.made_cards import reader_of
from tests.support.players import MACHINE

DEUCES, DOUBLE_DOUBLE = "bonus-deuces", "double-double-bonus"
MOST_DEALS = 1500


def down_to_a_flush(game):
    rows = [row.value for row in GAMES[game].paid_rows]
    return tuple(rows[: rows.index("flush") + 1])


STEPS = {
    "Four to a straight flush": (MACHINE, Step(Draw.STRAIGHT_FLUSH, 2, 2)),
    "Four to a straight": (MACHINE, Step(Draw.STRAIGHT, 1, 3)),
    "Three to a straight flush (take the lowest)": (
        MACHINE,
        Step(Draw.STRAIGHT_FLUSH, 1, 2, takes_the_lower=True),
    ),
    "Four to a straight flush (take the most open)": (
        MACHINE,
        Step(Draw.STRAIGHT_FLUSH, 2, 2, takes_the_most_open=True),
    ),
    "Three to a straight (take the most open)": (
        DEUCES,
        Step(Draw.STRAIGHT, 1, 2, takes_the_most_open=True),
    ),
    "Three or more of a kind": (DEUCES, Step(Draw.OR_MORE_OF_A_KIND, 1, 2)),
    "Four or more of a kind: threes to fives": (
        DEUCES,
        Step(Draw.OR_MORE_OF_A_KIND, 2, 2, lowest=3, highest=5),
    ),
    "A flush or better, but not four of a kind: hold all five": (
        DEUCES,
        Step(Draw.PAT, 2, 3, down_to_a_flush(DEUCES), leaves_out_fours=True),
    ),
    "Five of a kind (6–K): hold all five": (DEUCES, Step(Draw.PAT, 3, 2, ("five_of_a_kind",))),
    "Three to a royal flush (not counting the deuce: throw it away)": (
        DEUCES,
        Step(Draw.NATURAL_ROYAL, 1, 3),
    ),
    "Three of a kind: twos or aces, with one kicker (2, 3 or 4)": (
        DOUBLE_DOUBLE,
        Step(Draw.THREE_AND_A_KICKER, 0, 4, matched=(2, 14), kickers=(2, 3, 4)),
    ),
}


def card_of(game, steps):
    lines = [CardStep("", "", step.stored()) for step in steps]
    return StrategyCard(lines, notes_for(GAMES[game], steps, True), 0, 0, None, None)


def some_of_the_deals(game, wild):
    """Give deals from across the whole list. Those with no wild card all have three of a kind."""
    rules, every = GAMES[game], every_deal(GAMES[game])
    has_three = (every.ranks[2:] == every.ranks[:3]).any(axis=0)
    found = np.flatnonzero(((every.ranks == WILD).sum(axis=0) == wild) & (has_three | (wild > 0)))
    hands = Hands(*(each[..., found[:: len(found) // MOST_DEALS + 1]] for each in every))
    return Deals(rules, wild, hands, SOLVERS[game].hold_values(hands, rules.house_table, 5))


@pytest.mark.parametrize("words", STEPS)
def test_a_step_is_followed_as_it_reads(words):
    game, step = STEPS[words]
    steps = [step, Step(Draw.NOTHING, step.wild, 0)]
    card, deals = card_of(game, steps), some_of_the_deals(game, step.wild)
    assert describe_step(GAMES[game], card.steps[0]) == words
    reader, followed = reader_of(game, card), deals.follow(steps)
    assert {*followed.step} == {0, 1}
    for deal, (place, at) in enumerate(zip(followed.step, followed.hold, strict=True)):
        cards = deals.cards(deal)
        (read, places), (number, hold) = reader.follow(cards), STRATEGISTS[game].follow(card, cards)
        assert read == number == place + 1, cards
        # Cards of one rank may be equally good by every word of the card.
        for other in (sum(1 << each for each in places), HOLDS.index(hold)):
            assert deals.rows[other - deals.first_hold, deal] == deals.rows[at, deal], cards
            assert deals.values[other - deals.first_hold, deal] == deals.values[at, deal], cards


def test_a_card_from_an_earlier_release_opens_and_keeps_a_low_ace_as_its_note_says():
    rules = [
        {"draw": "straight_flush", "wild": 2, "count": 2},
        {"draw": "nothing", "wild": 2, "count": 0},
    ]
    steps = [{"example": "", "example_decision": "", "rule": rule} for rule in rules]
    card = StrategyCard.read(
        {"steps": steps, "notes": ["how_to_hold", "gaps"], "net": "-1/50", "best_net": "-1/60"}
    )
    assert (card.agreement, card.worst) == (None, None)
    cards = read_cards("Ac 4c 6c X1 X2")
    assert STRATEGISTS[MACHINE].follow(card, cards)[1].places == {0, 1, 3, 4}
    assert reader_of(MACHINE, card).follow(cards) == (1, [0, 1, 3, 4])
